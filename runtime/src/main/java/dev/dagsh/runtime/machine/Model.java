package dev.dagsh.runtime.machine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the engine steps: a runtime with a graph to run, or a user's own protocol. It knows nothing of the search. */
public interface Model {
    Memory memory();

    Events events();

    /** An actor's place in this list is its number. */
    List<? extends Actor> actors();

    /** How many different states a run may start in, such as one for each former user of recycled memory. */
    default int starts() {
        return 1;
    }

    /** Goes back to one of those states. */
    void reset(int start);

    /** Where the values that the last reset left in pooled cells came from, in words that follow "it is". */
    default String describeStart() {
        return "as the run began";
    }

    /** Roughly, how much memory the models of its scene have filled with what they learnt of a user's code. */
    default long learntBytes() {
        return 0;
    }

    /** About how many steps a run takes. Strategies spread their choices over it, and the step limit grows with it. */
    long expectedSteps();

    /** Called when every actor that must leave has left. Throws the {@link Fault} that the run ends in, if any. */
    void judge();

    /** Whether {@link #judge} can throw. If not, a search need not take the model to each end. */
    default boolean judgesEnds() {
        return true;
    }

    /** The state as it stands. */
    List<Table> describe();

    /** For a run that is stuck: who waits for what, a sentence each, each link of a chain before the next. */
    default List<Phrase> waits() {
        Map<Phrase, List<Integer>> byWait = new LinkedHashMap<>();
        Sleep sleep = memory().sleep();
        for (int number = 0; number < actors().size(); number++) {
            Actor actor = actors().get(number);
            if (actor.role().mustLeave() && !sleep.awake().contains(number)) {
                Phrase wait = sleep.hasLeft(number) ? Phrase.of("has left") : Phrase.of("waits for ", actor.waitsFor());
                byWait.computeIfAbsent(wait, unused -> new ArrayList<>()).add(number);
            }
        }
        List<Phrase> sentences = new ArrayList<>();
        byWait.forEach((wait, who) -> sentences.add(
                Phrase.of(who.size() > 1 ? "Each of " : "", Phrase.some(who, this::mentionActor), " ", wait, ".")));
        return sentences;
    }

    /** The step that the actor would take next, with the task that it is about: {@code claim-blocks P}. */
    default String describeNextStep(int number) {
        return mentionNextStep(number).toString();
    }

    default Phrase mentionNextStep(int number) {
        Actor actor = actors().get(number);
        return actor.subject() < 0
                ? Phrase.of(actor.nextStep())
                : Phrase.of(actor.nextStep(), " ", mentionTask(actor.subject()));
    }

    default Phrase mentionActor(int number) {
        return Phrase.actor(number, actors().get(number).name());
    }

    default Phrase mentionTask(int task) {
        return Phrase.task(task, taskNames().get(task));
    }

    /** Each task's name, by the number that events give it. */
    default List<String> taskNames() {
        return List.of();
    }

    /** An event in words. */
    default String describeEvent(Event event, int task, int other, long value) {
        return event.describe(
                task,
                other,
                value,
                true,
                taskNames()::get,
                core -> actors().get(core).name());
    }
}
