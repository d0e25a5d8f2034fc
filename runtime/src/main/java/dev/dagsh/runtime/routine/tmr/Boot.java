package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.routine.chip.Chip;

/** Initialises the pooled memory, before the first submit. */
final class Boot extends Routine<Boot.Step> {
    enum Step {
        BOOT
    }

    private final Chip chip;

    Boot(Frame frame, Chip chip) {
        super(frame, "boot", Step.values());
        this.chip = chip;
    }

    @Override
    protected Step advance(Step step) {
        chip.initialiseQueues();
        chip.waitList().initialise();
        chip.startSchedulers();
        return done();
    }
}
