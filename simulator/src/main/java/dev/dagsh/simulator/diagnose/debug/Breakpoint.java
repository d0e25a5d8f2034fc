package dev.dagsh.simulator.diagnose.debug;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.replay.Names;
import dev.dagsh.simulator.run.replay.Step;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Where {@code continue} stops. One that names a step stops before it, so that its actor can be parked there. Any
 * other stops after the step, since only then is it known what the step touched.
 */
public final class Breakpoint {
    private static final int ANY = -1;

    /**
     * What a step must match. Null matches any.
     *
     * @param write a cell or region that the step changes
     */
    public record Condition(
            @Nullable String step,
            @Nullable String actor,
            @Nullable String task,
            @Nullable String write) {}

    private final int number;
    private final String description;
    private final @Nullable String stepName;
    private final int actor;
    private final int task;
    private final @Nullable BitSet cells;

    Breakpoint(int number, Condition condition, Model model) {
        this.number = number;
        Names names = new Names(model);
        stepName = condition.step == null ? null : names.step(condition.step);
        actor = condition.actor == null ? ANY : names.actor(condition.actor);
        task = condition.task == null ? ANY : names.task(condition.task);
        cells = condition.write == null ? null : names.cells(condition.write);
        description = (stopsBefore() ? "before " : "after ")
                + (stepName == null ? "a step" : stepName)
                + (actor == ANY ? "" : " of " + model.actors().get(actor).name())
                + (task == ANY ? "" : " about " + condition.task)
                + (cells == null ? "" : " that changes " + condition.write);
    }

    /** Counted from 1, and never used again. */
    public int number() {
        return number;
    }

    public String description() {
        return description;
    }

    boolean stopsBefore(int stepping, Actor next) {
        return stopsBefore()
                && names(next.nextStep())
                && (actor == ANY || actor == stepping)
                && (task == ANY || task == next.subject());
    }

    boolean stopsAfter(Step step) {
        BitSet watched = cells;
        return !stopsBefore()
                && names(step.name())
                && (actor == ANY || actor == step.actor())
                && (task == ANY || step.concerns(task))
                && (watched == null
                        || step.writes().stream().anyMatch(write -> write.changes() && watched.get(write.address())));
    }

    /** A protocol's step, such as {@code store token (line 7)}, also goes by its first words, and by its place. */
    private boolean names(String step) {
        return stepName == null
                || step.equals(stepName)
                || step.startsWith(stepName + " ")
                || step.endsWith("(" + stepName + ")");
    }

    private boolean stopsBefore() {
        return stepName != null && cells == null;
    }
}
