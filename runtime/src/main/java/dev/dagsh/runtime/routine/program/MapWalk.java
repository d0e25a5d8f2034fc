package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.graph.MapStep;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import org.jspecify.annotations.Nullable;

/** Does what one submit or map edit does to the TensorMap, a step an operation, and notes the producers that it finds. */
public final class MapWalk extends Routine<MapWalk.Step> {
    /** The steps, as a trace names them. */
    public enum Step {
        THEN_NEXT_OPERATION,
        LOOK_UP,
        THEN_AFTER_MAKING_ROOM,
        INSERT_ENTRY,
        REMOVE_ENTRIES
    }

    /** What a map whose entries retire, and whose size is limited, adds. */
    public interface Limits {
        Limits NONE = new Limits() {};

        /** A shared read: whether lookups skip this task's entries. */
        default boolean hasRetired(int owner) {
            return false;
        }

        default int mostFound() {
            return Integer.MAX_VALUE;
        }

        /** Null if an entry fits. Otherwise a routine that waits until one does, or gives {@link Orchestrator#ABORT}. */
        default @Nullable Routine<?> makeRoom(int op, int task) {
            return null;
        }

        default void resized(int change) {}
    }

    private final Local op = local("op");
    private final Local next = local("next");
    private final Subject task;
    private final Plan plan;
    private final MapStep[][] steps;
    private final MapEntries map;
    private final Wires wires;
    private final Limits limits;

    public MapWalk(Frame frame, RunContext run, MapEntries map, Wires wires, Limits limits) {
        super(frame, "map", Step.values());
        this.map = map;
        this.wires = wires;
        this.limits = limits;
        task = subject(run.taskName());
        plan = run.plan();
        MapStep[] none = {};
        steps = new MapStep[plan.graph().ops().size()][];
        for (int at = 0; at < steps.length; at++) {
            steps[at] = plan.mapSteps(at).toArray(none);
        }
    }

    /** Null if the op leaves the map alone. A map edit has no task. */
    public @Nullable MapWalk of(int at, int submitted) {
        if (at >= steps.length || steps[at].length == 0) {
            return null;
        }
        op.set(at);
        task.set(submitted);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case THEN_NEXT_OPERATION -> nextOperation();
            case LOOK_UP -> {
                lookUp(((MapStep.Lookup) take()).candidates());
                yield nextOperation();
            }
            case THEN_AFTER_MAKING_ROOM -> result() == Orchestrator.ABORT ? done(result()) : Step.INSERT_ENTRY;
            case INSERT_ENTRY -> {
                map.insert(((MapStep.Insert) take()).entry());
                limits.resized(1);
                yield nextOperation();
            }
            case REMOVE_ENTRIES -> {
                limits.resized(-map.removeAll(((MapStep.Remove) take()).entries()));
                yield nextOperation();
            }
        };
    }

    @Override
    protected String remark() {
        Op edit = plan.graph().ops().get(op.get());
        if (edit instanceof Op.MapErase erase) {
            return "your map erase " + erase.tensor().name();
        }
        return edit instanceof Op.MapInsert insert ? "your map insert " + insert.view() : "";
    }

    private Step nextOperation() {
        if (next.get() == steps[op.get()].length) {
            return done();
        }
        MapStep operation = steps[op.get()][next.get()];
        if (operation instanceof MapStep.Insert) {
            return call(limits.makeRoom(op.get(), task.get()), Step.THEN_AFTER_MAKING_ROOM);
        }
        return operation instanceof MapStep.Lookup ? Step.LOOK_UP : Step.REMOVE_ENTRIES;
    }

    private MapStep take() {
        return steps[op.get()][next.next()];
    }

    private void lookUp(int[] candidates) {
        int found = 0;
        for (int i = 0; i < candidates.length && found < limits.mostFound(); i++) {
            int owner = plan.entryOwner(candidates[i]);
            if (owner >= 0 && map.isLive(candidates[i]) && !limits.hasRetired(owner)) {
                wires.find(owner, task.get());
                found++;
            }
        }
    }
}
