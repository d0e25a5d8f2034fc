package dev.dagsh.simulator.diagnose.dump;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.ActorStates;
import dev.dagsh.simulator.run.replay.Playback;
import dev.dagsh.simulator.run.replay.PooledCells;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Schedule;
import dev.dagsh.simulator.run.replay.Step;
import dev.dagsh.simulator.run.replay.StepLine;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.SceneScript;
import it.unimi.dsi.fastutil.ints.IntImmutableList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run with all that it takes to make it again, and its end in words, which need no model to be read.
 *
 * @param graph null for a scene that is no graph
 * @param script null unless the user's code took part
 * @param actors the name of each actor that the schedule's choices number
 * @param fingerprint tells whether a replay took the same steps
 * @param lastSteps the last few that had an effect, and the very last
 */
public record Dump(
        @Nullable Graph graph,
        @Nullable SceneScript script,
        Settings settings,
        RunResult result,
        List<String> actors,
        Schedule schedule,
        String fingerprint,
        List<Table> state,
        List<StepLine> lastSteps) {

    private static final int LAST_STEPS = 32;

    public static Dump of(RecordedRun run) {
        Scene scene = run.scene();
        Model model = scene.newModel();
        Schedule schedule = run.schedule();
        Playback.begin(new Run(model, scene.settings()), schedule);
        ActorStates actors = new ActorStates(model);
        if (scene.settings().recyclesMemory()) {
            schedule = new Schedule(
                    schedule.start(), PooledCells.read(model.memory()), schedule.choices(), schedule.endsFairly());
        }
        StepsHash fingerprint = new StepsHash(model);
        Deque<Step> last = new ArrayDeque<>();
        run.play(model, step -> {
            fingerprint.add(step);
            boolean isUsers = model.actors().get(step.actor()).role() == Actor.Role.USER;
            if (step.hasEffect() || isUsers || step.number() == run.result().steps()) {
                last.add(step);
            }
            if (last.size() > LAST_STEPS) {
                last.remove();
            }
        });
        List<Table> state = new ArrayList<>(List.of(actors.table()));
        state.addAll(model.describe());
        return new Dump(
                scene instanceof GraphScene graphScene ? graphScene.graph() : null,
                SceneScript.of(scene),
                scene.settings(),
                run.result(),
                names(model),
                schedule,
                fingerprint.hex(),
                state,
                last.stream().map(step -> StepLine.of(model, step)).toList());
    }

    /** The same run on today's model of the dump's scene. Refuses if that model takes any step differently. */
    public RecordedRun replay(Scene scene) {
        Model model = scene.newModel();
        try {
            StepsHash replayed = new StepsHash(model);
            RecordedRun run = new RecordedRun(scene, renumberedFor(model), result).confirmed(model, replayed::add);
            if (!replayed.hex().equalsIgnoreCase(fingerprint)) {
                throw new BadInputException("the same choices give other steps");
            }
            return run;
        } catch (BadInputException e) {
            throw new BadInputException(
                    "this dagsh steps differently from the dump: " + e.getMessage()
                            + "; another version wrote it, or it was edited; dump still shows it",
                    e);
        }
    }

    private Schedule renumberedFor(Model model) {
        List<String> present = names(model);
        if (present.equals(actors)) {
            return schedule;
        }
        int[] numbers = actors.stream().mapToInt(present::indexOf).toArray();
        int[] choices = schedule.choices().toIntArray();
        for (int i = 0; i < choices.length; i++) {
            int actor = Choice.actor(choices[i]);
            if (numbers[actor] < 0) {
                throw new BadInputException("it has no actor " + actors.get(actor));
            }
            choices[i] = Choice.of(numbers[actor], Choice.alternative(choices[i]));
        }
        return schedule.with(new IntImmutableList(choices), schedule.endsFairly());
    }

    private static List<String> names(Model model) {
        return model.actors().stream().map(Actor::name).toList();
    }
}
