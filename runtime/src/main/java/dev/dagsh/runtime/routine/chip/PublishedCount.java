package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.settings.Defect;

/**
 * Decides when a producer has published. It must be with its last block: a consumer staged any sooner could gate the
 * cores that the producer still needs.
 */
public final class PublishedCount {
    private final Chip chip;
    private final boolean firstIsEnough;

    public PublishedCount(Chip chip) {
        this.chip = chip;
        firstIsEnough = chip.run.has(Defect.STAGE_BEFORE_FULLY_PLACED);
    }

    /** One atomic add. True for exactly one of the task's callers, who must then tell its consumers. */
    public boolean add(int task, int cores) {
        long total = chip.early.published.add(task, cores);
        boolean publishes = total == (firstIsEnough ? cores : chip.work.parts(task));
        if (publishes) {
            chip.run.events().emit(Event.PUBLISHED, task, 0, total * chip.work.blocks(task) / chip.work.parts(task));
        }
        return publishes;
    }
}
