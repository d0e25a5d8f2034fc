package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Actor.Role;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.States;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.chip.Chip;
import dev.dagsh.runtime.routine.chip.ChipView;
import dev.dagsh.runtime.routine.chip.Doorbells;
import dev.dagsh.runtime.routine.chip.Release;
import dev.dagsh.runtime.routine.chip.StopFlag;
import dev.dagsh.runtime.routine.program.Links;
import dev.dagsh.runtime.routine.program.MapEntries;
import dev.dagsh.runtime.routine.program.MapWalk;
import dev.dagsh.runtime.routine.program.Orchestrator;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.Scopes;
import dev.dagsh.runtime.routine.program.TaskRuntime;
import dev.dagsh.runtime.routine.program.Wires;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code tensormap_and_ringbuffer}: tasks are submitted while others run, and their slots and memory are reused. */
public final class TmrRuntime implements TaskRuntime {
    enum State {
        UNSUBMITTED,
        PENDING,
        COMPLETED,
        CONSUMED
    }

    final RunContext run;
    final Scopes scopes;
    final Wires wires;
    final MapEntries map;
    final Rings rings;
    final Chip chip;

    // Each task's cells, which its lock guards.
    final States<State> state;
    final Cells references;
    /** Producers that have still to release it, and one more while it is being wired. */
    final Cells unreleased;
    /** The same for producers that have still to publish. */
    final Cells unpublished;
    /** Whether it has published, and so has told the consumers that it had by then. */
    final Cells hasPublished;

    /** Chains each scheduler's {@link HeldReferences}. */
    final Cells heldNext;

    /** Counts completed tasks, and the orchestrator when it has finished. */
    private final Cell finished;

    /** Null in a graph with no waits. */
    private @Nullable DataAccess access;

    public TmrRuntime(RunContext run) {
        this.run = run;
        Links links = new Links(run);
        scopes = new Scopes(run);
        state = run.layout().states("state", run.tasks(), run.taskName(), State.values());
        references = run.perTask("references", Format.NUMBER);
        unreleased = run.perTask("unreleased", Format.NUMBER);
        unpublished = run.perTask("unpublished", Format.NUMBER);
        hasPublished = run.perTask("has-published", Format.FLAG);
        finished = run.layout().cell("finished", Format.NUMBER);
        wires = new Wires(run, links);
        map = new MapEntries(run);
        rings = new Rings(run, scopes);
        chip = new Chip(run, links);
        heldNext = TaskQueue.links(run.layout(), "held-next", run.tasks(), run.taskName());
        addOrchestrator();
        chip.addActors((frame, index) -> new TmrDuties(frame, this));
    }

    private void addOrchestrator() {
        Frame frame = run.newActor("orch", Role.ORCHESTRATOR);
        Release release = new Release(frame, chip, new Doorbells(frame, chip, new Publish(frame, this)));
        Unreference unreference = new Unreference(frame, this, new Reclaim(frame, this));
        EdgePools pools = run.settings().depPool(0).isPresent() ? new EdgePools(frame, this) : null;
        Cleanup cleanup = new Cleanup(frame, this);
        MapWalk walk = new MapWalk(frame, run, map, wires, cleanup);
        Submit submit = new Submit(frame, this, cleanup, walk, new Wire(frame, this, release, unreference, pools));
        DataAccess data = run.machine().hasWaits() ? new DataAccess(frame, this) : null;
        access = data;
        Orchestrator.Duties duties = new Orchestrator.Duties(
                new Boot(frame, chip),
                submit::of,
                walk,
                unreference::drop,
                new CountFinished(frame, this),
                op -> data == null ? null : data.of(op));
        frame.runs(new Orchestrator(frame, run, scopes, duties));
    }

    /** One atomic add. True for whichever comes last of the orchestrator and all the tasks. */
    boolean finishesLast() {
        return finished.add(1) == run.tasks() + 1L;
    }

    @Override
    public void judge() {
        chip.judge();
        new Capacity(this).judge(chip.stop());
    }

    @Override
    public List<Table> describe() {
        List<Table> tables = new ArrayList<>(new ChipView(chip).describe(this::stateOf, List.of()));
        tables.add(map.describe());
        tables.add(rings.describe());
        return tables;
    }

    private String stateOf(int task) {
        long held = references.peek(task);
        String name = rings.isBehindTail(task) ? "retired" : Spelling.of(state.peek(task));
        return held == 0 ? name : name + ", " + held + (held == 1 ? " reference" : " references");
    }

    @Override
    public Wait waitOf(int task) {
        if (state.peek(task) != State.UNSUBMITTED) {
            return new ChipView(chip)
                    .waitOf(task, wires.links().newestProducer(task, producer -> !isComplete(producer)));
        }
        if (access != null && access.isUnderWay()) {
            return access.linkFrom(task);
        }
        if (chip.stop().reason() != StopFlag.Reason.RUNNING && run.machine().ranks() > 1) {
            return new ChipView(chip).waitOf(task, Wait.END);
        }
        int first = task;
        while (first > 0 && state.peek(first - 1) == State.UNSUBMITTED) {
            first--;
        }
        if (first < task) {
            return Wait.on(first, run.mention(task), " is not submitted until ", run.mention(first), " is.");
        }
        Ring ring = rings.of(task);
        Phrase start = Phrase.of(run.mention(task), " waits for room in ring ", ring.index);
        int oldest = ring.oldest();
        if (oldest < 0) {
            return Wait.last(
                    start,
                    ", though that ring is empty: it needs " + Quantities.size(rings.bytes(task)) + " of "
                            + Quantities.size(run.settings().heapBytes(ring.index)) + ", and top and tail are both at "
                            + Quantities.size(ring.heapTop.getLong()) + ".");
        }
        String stuck = state.peek(oldest) == State.CONSUMED ? ", but nobody has moved the tail past it." : ".";
        int next = isComplete(oldest) ? Wait.END : oldest;
        return Wait.on(next, start, ", whose oldest task ", run.mention(oldest), " is ", stateOf(oldest), stuck);
    }

    /** A consumer joins a producer's list at its head. */
    @Override
    public void keepRealOrder(boolean timed) {
        wires.walkConsumersNewestFirst(timed);
    }

    @Override
    public boolean waitsForData() {
        return access != null && access.isUnderWay();
    }

    @Override
    public boolean isComplete(int task) {
        return state.peek(task).compareTo(State.COMPLETED) >= 0;
    }

    @Override
    public Fault.@Nullable Clue entryBetween(int producer, int consumer) {
        return map.entryBetween(producer, consumer);
    }
}
