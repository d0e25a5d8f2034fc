package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.capacity.RingDemand;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.chip.StopFlag.Reason;
import dev.dagsh.runtime.routine.program.Orchestrator;
import dev.dagsh.runtime.routine.program.Wires;
import java.util.function.IntPredicate;

/**
 * Waits for room for a task's edges, in its ring's spill pool and then in its dependency pool. The task already holds
 * its producers. Entries are freed only during such a wait.
 */
final class EdgePools extends Routine<EdgePools.Step> {
    enum Step {
        THEN_BEGIN,
        RESERVE_SPILL,
        CHECK_PRODUCERS,
        RESERVE_EDGES
    }

    private final Local producers = local("producers");
    private final Subject task;
    private final TmrRuntime tmr;
    private final EdgePool[] dependencies = new EdgePool[Rings.COUNT];
    private final EdgePool[] spills = new EdgePool[Rings.COUNT];

    EdgePools(Frame frame, TmrRuntime tmr) {
        super(frame, "pools", Step.values());
        this.tmr = tmr;
        task = subject(tmr.run.taskName());
        for (int index = 0; index < Rings.COUNT; index++) {
            dependencies[index] = new EdgePool(tmr.run, tmr.rings.get(index), "dep-pool", RingDemand.FREEING_INTERVAL);
            spills[index] = new EdgePool(tmr.run, tmr.rings.get(index), "spill", 1);
        }
    }

    /** @param held how many producers it has that are not consumed */
    EdgePools of(int submitted, int held) {
        task.set(submitted);
        producers.set(held);
        return this;
    }

    /** For each producer that is still unfinished when the task joins it. */
    void takeEdge(int consumer) {
        dependencies[tmr.rings.of(consumer).index].take(1);
    }

    @Override
    protected Step advance(Step step) {
        Ring ring = tmr.rings.of(task.get());
        int spilled = producers.get() - RingDemand.INLINE_PRODUCERS;
        return switch (step) {
            case THEN_BEGIN -> {
                dependencies[ring.index].begin(tmr.rings.id(task.get()));
                spills[ring.index].begin(tmr.rings.id(task.get()));
                yield spilled > 0 ? Step.RESERVE_SPILL : producers.isSet() ? Step.CHECK_PRODUCERS : done();
            }
            case RESERVE_SPILL -> {
                if (!makeRoom(spills[ring.index], spilled)) {
                    yield awaitTail(step, Reason.SPILL_POOL_TOO_SMALL);
                }
                spills[ring.index].take(spilled);
                yield Step.CHECK_PRODUCERS;
            }
            case CHECK_PRODUCERS -> holdsProducer(this::isUnfinished) ? Step.RESERVE_EDGES : done();
            case RESERVE_EDGES ->
                makeRoom(dependencies[ring.index], producers.get())
                        ? done()
                        : awaitTail(step, Reason.DEP_POOL_TOO_SMALL);
        };
    }

    private boolean isUnfinished(int producer) {
        return tmr.state.load(producer) == TmrRuntime.State.PENDING;
    }

    private boolean makeRoom(EdgePool pool, int entries) {
        if (pool.free() < entries) {
            pool.freeUpTo(tmr.rings.of(task.get()).tail.load());
        }
        return pool.free() >= entries;
    }

    /** The real runtime gives up when the tail stays put. It will, at an open scope or a producer that the task holds. */
    private Step awaitTail(Step step, Reason otherwise) {
        int t = task.get();
        int oldest = tmr.rings.of(t).oldest();
        if (tmr.scopes.endsAt(oldest) > tmr.scopes.submittedAt(t) || holdsProducer(producer -> producer == oldest)) {
            tmr.chip.stop().set(otherwise, t);
        }
        return tmr.chip.stop().isSet() ? done(Orchestrator.ABORT) : await(step);
    }

    private boolean holdsProducer(IntPredicate test) {
        int t = task.get();
        for (int nth = tmr.wires.nextIn(t, 0, Wires.HELD);
                nth != Wires.NONE;
                nth = tmr.wires.nextIn(t, nth + 1, Wires.HELD)) {
            if (test.test(tmr.wires.producer(t, nth))) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return Phrase.of(
                "the tail of ring ",
                tmr.rings.of(task.get()).index,
                " to move, for the edges of ",
                tmr.run.mention(task.get()));
    }
}
