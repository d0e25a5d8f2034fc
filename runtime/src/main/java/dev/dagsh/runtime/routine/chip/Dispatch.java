package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.chip.Work.Kind;
import java.util.function.IntPredicate;

/**
 * The order in which a scheduler takes work from one source: cohorts, then mix, then aic and aiv; and for each, idle
 * cores before pending slots. Its result is that of {@link CohortStart}.
 */
final class Dispatch extends Routine<Dispatch.Step> {
    enum Step {
        THEN_COHORTS,
        THEN_AFTER_COHORTS,
        CHECK_MIX_QUEUE,
        THEN_AFTER_IDLE_CORES,
        CHECK_QUEUE,
        CHECK_PEERS,
        THEN_NEXT_KIND
    }

    private final Local early = local("early", Format.FLAG);
    private final Local turn = local("turn");
    private final Chip chip;
    private final Slots slots;
    private final Kind[] order;
    private final CohortStart cohorts;
    private final Batch batch;
    private final IntPredicate fitsPendingSlots;

    Dispatch(Frame frame, Placer placer) {
        super(frame, "dispatch", Step.values());
        chip = placer.chip;
        slots = placer.slots;
        order = placer.index % 2 == 0
                ? new Kind[] {Kind.MIX, Kind.AIC, Kind.AIV}
                : new Kind[] {Kind.MIX, Kind.AIV, Kind.AIC};
        cohorts = new CohortStart(frame, placer);
        batch = new Batch(frame, placer);
        fitsPendingSlots = task -> placer.slots.room(placer.chip.work.needs(task), true) > 0;
    }

    Dispatch from(boolean earlySource) {
        early.set(earlySource);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case THEN_COHORTS ->
                occurs(Kind.COHORT) ? call(cohorts.from(early.isSet()), Step.THEN_AFTER_COHORTS) : firstKind(0);
            case THEN_AFTER_COHORTS -> result() == CohortStart.WANTED_DRAIN ? done(result()) : firstKind(0);
            // Single-core blocks would keep taking the clusters that mix work is waiting for.
            case CHECK_MIX_QUEUE -> queue(Kind.MIX).isEmpty() ? idleCores() : done();
            case THEN_AFTER_IDLE_CORES -> result() == Batch.QUEUE_RAN_DRY ? nextKind() : pendingSlots();
            case CHECK_QUEUE -> queue(kind()).isEmpty() ? nextKind() : Step.CHECK_PEERS;
            case CHECK_PEERS -> mayTakePendingSlots() ? call(take(true), Step.THEN_NEXT_KIND) : nextKind();
            case THEN_NEXT_KIND -> nextKind();
        };
    }

    private Step nextKind() {
        return firstKind(turn.get() + 1);
    }

    private Step firstKind(int from) {
        for (int next = from; next < order.length; next++) {
            if (occurs(order[next]) && slots.room(chip.work.shapes(order[next]), true) > 0) {
                turn.set(next);
                return order[next] != Kind.MIX && occurs(Kind.MIX) ? Step.CHECK_MIX_QUEUE : idleCores();
            }
        }
        return done();
    }

    private Step idleCores() {
        return room(false) > 0 ? call(take(false), Step.THEN_AFTER_IDLE_CORES) : pendingSlots();
    }

    private Step pendingSlots() {
        // Idle cores that fit one shape of mix may not fit the one that is queued.
        boolean idleMayFit = room(false) > 0 && !chip.work.hasSeveralShapes(kind());
        return !idleMayFit && room(true) > 0 ? Step.CHECK_QUEUE : nextKind();
    }

    private boolean mayTakePendingSlots() {
        if (!chip.work.hasSeveralShapes(kind())) {
            return !peerHasIdleCore(chip.work.shapes(kind())[0]);
        }
        int first = queue(kind()).find(fitsPendingSlots);
        return first != TaskQueue.NONE && !peerHasIdleCore(chip.work.needs(first));
    }

    private boolean peerHasIdleCore(int needs) {
        for (Slots peer : chip.slots) {
            if (!peer.equals(slots) && peer.hasIdle(needs)) {
                return true;
            }
        }
        return false;
    }

    private Batch take(boolean withPending) {
        return batch.of(kind(), early.isSet(), withPending);
    }

    private int room(boolean withPending) {
        return slots.room(chip.work.shapes(kind()), withPending);
    }

    private Kind kind() {
        return order[turn.get()];
    }

    private boolean occurs(Kind kind) {
        return chip.work.count(kind, early.isSet()) > 0;
    }

    private TaskQueue queue(Kind kind) {
        return chip.queues.of(kind, early.isSet());
    }
}
