package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Routine;

/** Counts a completed task, or the end of the program. Whoever is last ends the run. */
final class CountFinished extends Routine<CountFinished.Step> {
    enum Step {
        COUNT_DONE,
        SET_STOP
    }

    private final TmrRuntime tmr;

    CountFinished(Frame frame, TmrRuntime tmr) {
        super(frame, "count", Step.values());
        this.tmr = tmr;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case COUNT_DONE -> tmr.finishesLast() ? Step.SET_STOP : done();
            case SET_STOP -> {
                tmr.chip.stop().finish();
                yield done();
            }
        };
    }
}
