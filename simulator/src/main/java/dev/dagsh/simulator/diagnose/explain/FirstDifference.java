package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.Playback;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Schedule;
import dev.dagsh.simulator.run.replay.StepLine;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The first step of a run that goes otherwise in a second scene, when that is given the same choices.
 *
 * @param instead what that actor does there; null if it cannot step
 */
public record FirstDifference(StepLine taken, @Nullable StepLine instead) {
    /** What happens in the other scene, in words that follow "where". */
    public String contrast() {
        if (instead == null) {
            return taken.actor() + " cannot step";
        }
        if (!instead.action().equals(taken.action())) {
            return taken.actor() + " takes " + instead.action() + " instead";
        }
        String more = onlyIn(instead, taken);
        return more.isEmpty() ? "it lacks \"" + onlyIn(taken, instead) + "\"" : "it has \"" + more + "\"";
    }

    private static String onlyIn(StepLine one, StepLine other) {
        return one.details().stream()
                .filter(detail -> !other.details().contains(detail))
                .findFirst()
                .orElse("");
    }

    /** Null if the other scene takes every step alike. */
    static @Nullable FirstDifference between(RecordedRun run, Scene other) {
        Schedule schedule = run.schedule();
        Model mine = run.scene().newModel();
        Model theirs = other.newModel();
        Deque<StepLine> lines = new ArrayDeque<>();
        try (Playback ours = new Playback(
                        mine, run.scene().settings(), schedule, step -> lines.add(StepLine.of(mine, step)));
                Playback twin = new Playback(
                        theirs, other.settings(), schedule, step -> lines.add(StepLine.of(theirs, step)))) {
            for (int choice : schedule.choices()) {
                ours.step(choice);
                StepLine step = lines.remove();
                if (twin.outcome() != null || !theirs.memory().sleep().awake().contains(Choice.actor(choice))) {
                    return new FirstDifference(step, null);
                }
                twin.step(choice);
                StepLine instead = lines.remove();
                if (!step.equals(instead)) {
                    return new FirstDifference(step, instead);
                }
            }
        }
        return null;
    }
}
