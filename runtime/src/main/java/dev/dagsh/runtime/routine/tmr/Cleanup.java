package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.capacity.FixedLimits;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.chip.StopFlag;
import dev.dagsh.runtime.routine.program.MapWalk;
import dev.dagsh.runtime.routine.program.Orchestrator;
import dev.dagsh.runtime.settings.Defect;
import org.jspecify.annotations.Nullable;

/**
 * Frees the map entries of retired tasks. Lookups skip those anyway, so cleanup can lag: each submit cleans up the task
 * from a window and one before it, and only a full map cleans up to the tails.
 */
final class Cleanup extends Routine<Cleanup.Step> implements MapWalk.Limits {
    enum Step {
        THEN_BEGIN,
        CLEAN_UP_SLOT,
        AWAIT_MAP_ROOM
    }

    private final Local mapIsFull = local("map-is-full", Format.FLAG);
    private final Local op = local("op");
    private final Subject task;
    private final Local entries;
    private final TmrRuntime tmr;
    private final Rings rings;
    private final boolean freesWholeChain;
    private final int mostFound;

    Cleanup(Frame frame, TmrRuntime tmr) {
        super(frame, "cleanup", Step.values());
        this.tmr = tmr;
        rings = tmr.rings;
        task = subject(tmr.run.taskName());
        entries = frame.variable("map-entries", Format.NUMBER);
        freesWholeChain = tmr.run.has(Defect.CLEANUP_FREES_SLOT_CHAIN);
        mostFound = tmr.run.has(Defect.LOOKUP_CAPPED_AT_16) ? 16 : Integer.MAX_VALUE;
    }

    /** The cleanup that is due as this task is submitted, if any. */
    @Nullable
    Cleanup before(int submitted) {
        Ring ring = rings.of(submitted);
        if (rings.id(submitted) - ring.window <= ring.cleaned.get()) {
            return null;
        }
        task.set(ring.tasks[ring.cleaned.get()]);
        return this;
    }

    @Override
    public @Nullable Routine<?> makeRoom(int at, int submitted) {
        if (entries.get() < FixedLimits.MAP_ENTRIES) {
            return null;
        }
        mapIsFull.set(true);
        op.set(at);
        task.set(submitted);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case THEN_BEGIN -> mapIsFull.isSet() ? Step.AWAIT_MAP_ROOM : Step.CLEAN_UP_SLOT;
            case CLEAN_UP_SLOT -> {
                cleanNext(rings.of(task.get()));
                yield done();
            }
            case AWAIT_MAP_ROOM -> tmr.chip.stop().isSet() ? done(Orchestrator.ABORT) : cleanUpToTails();
        };
    }

    /** A slot's chain may already hold entries of the slot's next task, which must stay. */
    private void cleanNext(Ring ring) {
        int id = ring.cleaned.next();
        resized(-tmr.map.removeOwnedBy(ring.tasks[id]));
        if (freesWholeChain && id + (long) ring.window < ring.head.get()) {
            resized(-tmr.map.removeOwnedBy(ring.tasks[id + ring.window]));
        }
    }

    private Step cleanUpToTails() {
        boolean moreWillRetire = false;
        for (int index = 0; index < Rings.COUNT; index++) {
            Ring ring = rings.get(index);
            int tail = (int) ring.tail.load();
            while (ring.cleaned.get() < tail) {
                cleanNext(ring);
            }
            moreWillRetire |= tail < ring.head.get() && tmr.scopes.endsAt(ring.tasks[tail]) < op.get();
        }
        if (entries.get() < FixedLimits.MAP_ENTRIES) {
            return done();
        }
        if (moreWillRetire) {
            return await(Step.AWAIT_MAP_ROOM);
        }
        tmr.chip.stop().set(StopFlag.Reason.MAP_FULL, 0);
        return done(Orchestrator.ABORT);
    }

    @Override
    public boolean hasRetired(int owner) {
        return rings.id(owner) < rings.of(owner).tail.load();
    }

    @Override
    public int mostFound() {
        return mostFound;
    }

    @Override
    public void resized(int change) {
        entries.add(change);
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return Phrase.of("a task to retire, since the TensorMap is full");
    }
}
