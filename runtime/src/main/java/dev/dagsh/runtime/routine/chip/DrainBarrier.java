package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.settings.Defect;

/** Where schedulers meet in a drain. Its result says what this one does next. */
abstract sealed class DrainBarrier<S extends Enum<S>> extends Routine<S> permits TaggedBarrier, UntaggedBarrier {
    static final int LEAVE = 0;
    static final int PLACE = 1;
    static final int COORDINATE = 2;

    final Local attempt = local("attempt");
    final Chip chip;
    final DrainCells drain;
    final int me;
    private final StopFlag stop;
    private final boolean readsStop;

    DrainBarrier(Frame frame, Placer placer, S[] steps) {
        super(frame, "barrier", steps);
        chip = placer.chip;
        drain = chip.drain;
        me = placer.index;
        stop = placer.chip.stop;
        readsStop = !placer.chip.run.has(Defect.DRAIN_IGNORES_EXIT);
    }

    final DrainBarrier<S> at(int number) {
        attempt.set(number);
        return this;
    }

    /** Sends every scheduler back to collecting. */
    abstract void retry();

    /** Leaves the barrier ready for the next drain, if the next attempt number does not see to that. */
    void close() {}

    /** Every wait in a drain reads this, since a scheduler that has left will never answer. */
    final boolean runIsOver() {
        return readsStop && stop.isSet();
    }

    /** Shared reads: whether every scheduler has acknowledged with that value. */
    final boolean allAcknowledged(long value) {
        for (int scheduler = 0; scheduler < drain.acks.length(); scheduler++) {
            if (drain.acks.load(scheduler) != value) {
                return false;
            }
        }
        return true;
    }
}
