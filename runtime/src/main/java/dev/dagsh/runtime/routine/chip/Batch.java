package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.chip.Work.Kind;
import dev.dagsh.runtime.settings.Defect;
import java.util.function.IntPredicate;

/** Pops at most one task for each free place from one queue, and places as many blocks of each as fit. */
final class Batch extends Routine<Batch.Step> {
    enum Step {
        POP_BATCH,
        THEN_NEXT_TASK,
        CHECK_ENTRY,
        THEN_AFTER_CLAIM,
        PUSH_BACK,
        RETURN_UNPLACED
    }

    /** The result if the queue was empty. */
    static final int QUEUE_RAN_DRY = 1;

    private static final Kind[] KINDS = Kind.values();

    private final Local kind = local("kind", Format.of(KINDS));
    private final Local early = local("early", Format.FLAG);
    private final Local withPending = local("with-pending", Format.FLAG);
    private final Local cursor = local("cursor");
    private final Local claimed = local("claimed", BlockClaim::show);
    private final Subject task;
    private final Local[] popped;

    private final Placer placer;
    private final Chip chip;
    private final IntPredicate fits;
    private final boolean checksRoom;
    private final boolean checksSlot;
    private final boolean spinsWhenFull;

    Batch(Frame frame, Placer placer) {
        super(frame, "batch", Step.values());
        this.placer = placer;
        chip = placer.chip;
        task = subject(chip.run.taskName());
        popped = locals(
                "popped",
                Math.min(chip.run.tasks(), placer.slots.size()),
                chip.run.taskName().orNone());
        fits = queued -> roomFor(queued) > 0;
        checksRoom = !chip.run.has(Defect.CLUSTER_CLAIM_UNCHECKED);
        checksSlot = !chip.run.has(Defect.EARLY_QUEUE_STALE_SLOT);
        spinsWhenFull = chip.run.has(Defect.EARLY_QUEUE_SPINS_WHEN_FULL);
    }

    Batch of(Kind queue, boolean earlySource, boolean pendingToo) {
        kind.set(queue.ordinal());
        early.set(earlySource);
        withPending.set(pendingToo);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case POP_BATCH -> pop();
            case THEN_NEXT_TASK -> nextTask();
            case CHECK_ENTRY -> {
                int entry = task.get();
                task.set(placer.duties.holderOfSlot(entry));
                boolean stale = checksSlot && task.get() != entry;
                if (stale || !chip.early.is(task.get(), EarlyCells.State.STAGING)) {
                    yield nextTask();
                }
                chip.run.events().emit(Event.POPPED_EARLY, task.get(), entry, 0);
                yield claim();
            }
            case THEN_AFTER_CLAIM -> {
                if (BlockClaim.count(result()) == 0) {
                    yield nextTask();
                }
                claimed.set(result());
                yield BlockClaim.end(result()) < chip.work.blocks(task.get()) ? Step.PUSH_BACK : place();
            }
            case PUSH_BACK -> putBack() ? place() : await(step);
            case RETURN_UNPLACED -> putBack() ? nextTask() : await(step);
        };
    }

    private Step pop() {
        Kind source = KINDS[kind.get()];
        TaskQueue queue = chip.queues.of(source, early.isSet());
        // The real scheduler pops what does not fit, and pushes it back, in every pass. Here it can sleep instead.
        if (chip.work.hasSeveralShapes(source) && queue.find(fits) == TaskQueue.NONE) {
            return done(queue.isEmpty() ? QUEUE_RAN_DRY : 0);
        }
        int places = Math.min(popped.length, placer.slots.room(chip.work.shapes(source), withPending.isSet()));
        for (int i = 0; i < places; i++) {
            int next = queue.pop();
            if (next == TaskQueue.NONE) {
                return i == 0 ? done(QUEUE_RAN_DRY) : nextTask();
            }
            popped[i].set(next + 1L);
        }
        return nextTask();
    }

    private Step nextTask() {
        if (cursor.get() == popped.length || !popped[cursor.get()].isSet()) {
            return done();
        }
        task.set((int) popped[cursor.next()].take() - 1);
        if (room() == 0 && (checksRoom || KINDS[kind.get()] != Kind.MIX)) {
            return Step.RETURN_UNPLACED;
        }
        return early.isSet() ? Step.CHECK_ENTRY : claim();
    }

    private Step claim() {
        return call(placer.claim.upTo(task.get(), Math.max(1, room()), early.isSet()), Step.THEN_AFTER_CLAIM);
    }

    private Step place() {
        int blocks = (int) claimed.take();
        return call(placer.placement.of(task.take(), blocks, early.isSet(), withPending.isSet()), Step.THEN_NEXT_TASK);
    }

    /** An early task that does not fit is dropped. It stays STAGING, and its release queues what is left of it. */
    private boolean putBack() {
        if (early.isSet()) {
            return chip.queues.offerEarly(task.get()) || !spinsWhenFull;
        }
        chip.queues.pushReady(task.get());
        return true;
    }

    private int room() {
        return roomFor(task.get());
    }

    private int roomFor(int queued) {
        return placer.slots.room(chip.work.needs(queued), withPending.isSet());
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return Phrase.of("room in the full early queue, to put ", chip.run.mention(task.get()), " back");
    }
}
