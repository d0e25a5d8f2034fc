package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Model;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps a run as close as it can to a list of moves. Of the actors that can step, it picks the one whose next move is
 * earliest in the list. A list of bare choices would not do: one poll more or fewer shifts all that follows. Here each
 * step that has an effect finds its own place in the list again.
 */
final class Guide {
    /** An actor that has not reached its next move in this many steps is spinning, and gives way. */
    private static final int PATIENCE = 256;

    private record Landmark(String step, String task) {}

    /** One actor's share of the list. */
    private static final class Part {
        final IntList places = new IntArrayList();
        final Map<Landmark, IntArrayFIFOQueue> landmarks = new HashMap<>();
        int next;
        int stepsInVain;
        int turnsGivenUp;
    }

    private final Model model;
    private final List<NamedStep> moves;
    private final List<Part> parts = new ArrayList<>();
    private int last;

    Guide(Model model, List<NamedStep> moves) {
        this.model = model;
        this.moves = moves;
        Map<String, Part> byName = new HashMap<>();
        model.actors().forEach(actor -> parts.add(byName.computeIfAbsent(actor.name(), name -> new Part())));
        for (int place = 0; place < moves.size(); place++) {
            NamedStep move = moves.get(place);
            Part part = byName.get(move.actor());
            if (part == null) {
                continue;
            }
            if (move.hasEffect()) {
                part.landmarks
                        .computeIfAbsent(new Landmark(move.step(), move.task()), unused -> new IntArrayFIFOQueue(1))
                        .enqueue(part.places.size());
            }
            part.places.add(place);
        }
    }

    /** With no move left to follow, an actor steps on until it sleeps. */
    int pick(ActorSet awake) {
        int best = awake.contains(last) ? last : awake.after(last);
        for (int actor = awake.next(0); actor >= 0; actor = awake.next(actor + 1)) {
            best = urgency(actor) < urgency(best) ? actor : best;
        }
        return best;
    }

    /** The actor's next step, with the outcome that it had in the list. Polls before it there are passed over. */
    int choiceFor(int actor) {
        Part part = parts.get(actor);
        for (int index = part.next; index < Math.min(part.places.size(), part.next + PATIENCE); index++) {
            NamedStep expected = moves.get(part.places.getInt(index));
            if (expected.hasEffect()) {
                boolean same = expected.alternative() > 0
                        && expected.step().equals(model.actors().get(actor).nextStep());
                return Choice.of(actor, same ? expected.alternative() : 0);
            }
        }
        return actor;
    }

    boolean hasMoveFor(int actor) {
        return urgency(actor) < moves.size();
    }

    /** Notes the step that an actor has just taken. */
    void took(int actor, NamedStep move) {
        last = actor;
        Part part = parts.get(actor);
        int before = part.next;
        if (move.hasEffect()) {
            IntArrayFIFOQueue same = part.landmarks.get(new Landmark(move.step(), move.task()));
            if (same != null && !same.isEmpty()) {
                part.next = Math.max(part.next, same.dequeueInt() + 1);
            }
        } else {
            passPolls(part, move.sleeps());
        }
        part.stepsInVain = part.next > before || move.sleeps() ? 0 : part.stepsInVain + 1;
        if (part.stepsInVain == PATIENCE) {
            part.stepsInVain = 0;
            if (hasMoveFor(actor)) {
                part.next++;
            } else {
                part.turnsGivenUp++;
            }
        }
    }

    /** A poll stands for the next poll in the list. One that ends in sleep stands for all up to the next sleep. */
    private void passPolls(Part part, boolean sleeps) {
        while (part.next < part.places.size()) {
            NamedStep expected = moves.get(part.places.getInt(part.next));
            if (expected.hasEffect()) {
                return;
            }
            part.next++;
            if (!sleeps || expected.sleeps()) {
                return;
            }
        }
    }

    private long urgency(int actor) {
        Part part = parts.get(actor);
        return part.next < part.places.size() ? part.places.getInt(part.next) : (long) moves.size() + part.turnsGivenUp;
    }
}
