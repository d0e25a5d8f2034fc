package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.chip.EarlyCells.State;
import dev.dagsh.runtime.settings.Defect;

/** Lets a task run, once, when its last producer has completed: rings what is staged, and queues what is not. */
public final class Release extends Routine<Release.Step> {
    /** The steps, as a trace names them. */
    public enum Step {
        THEN_BEGIN,
        RELEASE_UNSTAGED,
        SET_RELEASED,
        TAKE_STAGED_CORES,
        THEN_NEXT_WORD,
        CHECK_UNCLAIMED,
        SET_READY_FLAG,
        PUSH_READY
    }

    private final Local word = local("word");
    private final Subject task;
    private final Chip chip;
    private final EarlyCells early;
    private final Doorbells doorbells;
    private final Rendezvous rendezvous;
    private final boolean takesBits;
    private final boolean heedsOwner;

    public Release(Frame frame, Chip chip, Doorbells doorbells) {
        super(frame, "release", Step.values());
        this.chip = chip;
        this.doorbells = doorbells;
        early = chip.early;
        task = subject(chip.run.taskName());
        rendezvous = new Rendezvous(frame, chip, doorbells);
        takesBits = !chip.run.has(Defect.DOORBELL_RUNG_TWICE);
        heedsOwner = !chip.run.has(Defect.COHORT_ROUTED_TWICE);
    }

    public Release of(int released) {
        task.set(released);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        return switch (step) {
            case THEN_BEGIN -> chip.work.mayBeEarly(t) ? Step.RELEASE_UNSTAGED : Step.PUSH_READY;
            case RELEASE_UNSTAGED ->
                early.state.cas(t, State.NONE, State.RELEASED) ? Step.PUSH_READY : Step.SET_RELEASED;
            case SET_RELEASED -> {
                early.state.store(t, State.RELEASED);
                chip.run.events().emit(Event.RELEASED, t);
                yield chip.work.isCohort(t) ? call(rendezvous.of(t), Step.SET_READY_FLAG) : Step.TAKE_STAGED_CORES;
            }
            // Whoever takes a core's bit out of the mask rings it, so each is rung exactly once.
            case TAKE_STAGED_CORES -> {
                int index = early.maskIndex(t, word.get());
                long cores = takesBits ? early.stagedMask.exchange(index, 0) : early.stagedMask.glance(index);
                yield call(doorbells.ring(t, word.next(), cores), Step.THEN_NEXT_WORD);
            }
            case THEN_NEXT_WORD -> word.get() < chip.cores.maskWords ? Step.TAKE_STAGED_CORES : Step.CHECK_UNCLAIMED;
            case CHECK_UNCLAIMED -> chip.nextBlock.glance(t) < chip.work.blocks(t) ? Step.PUSH_READY : done();
            // An owner places the whole cohort, or sees this flag when it gives up.
            case SET_READY_FLAG -> {
                boolean owned = (early.owner.setBits(t, EarlyCells.READY) & EarlyCells.OWNED) != 0;
                yield owned && heedsOwner ? done() : Step.PUSH_READY;
            }
            case PUSH_READY -> {
                chip.queues.pushReady(t);
                yield done();
            }
        };
    }
}
