package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Frame;

/** One scheduler's own cores, and its one copy of the routines that every way of placing work ends in. */
final class Placer {
    final Chip chip;
    final int index;
    final Slots slots;
    final SchedulerDuties duties;
    final BlockClaim claim;
    final Placement placement;
    final Rendezvous rendezvous;

    Placer(Frame frame, Chip chip, int index, SchedulerDuties duties) {
        this.chip = chip;
        this.index = index;
        this.duties = duties;
        slots = chip.slots[index];
        claim = new BlockClaim(frame, chip);
        placement = new Placement(frame, chip, slots, duties);
        rendezvous = new Rendezvous(frame, chip, duties.doorbells());
    }
}
