package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import org.jspecify.annotations.Nullable;

/** Reads the status of each busy core of one scheduler, and moves its slots on. */
final class Collect extends Routine<Collect.Step> {
    enum Step {
        READ_STATUS,
        CHECK_GATE,
        COUNT_FINISHED,
        THEN_AFTER_FINISHED,
        COUNT_PROMOTED,
        THEN_NEXT_CORE
    }

    /** What a status means, given what the core's slots hold. */
    enum News {
        NOTHING,
        RUNNING_STARTED,
        RUNNING_FINISHED,
        /** The block behind it was placed gated. If it still is, its ACK may depend on this FIN being collected. */
        FINISHED_BEFORE_GATED,
        PENDING_STARTED,
        PENDING_FINISHED
    }

    private final Placer placer;
    private final Chip chip;
    private final Slots slots;
    private final Local position;
    private final Subject finished;
    private final Local bothFinished;
    private final Local promotedCohort;

    Collect(Frame frame, Placer placer) {
        super(frame, "collect", Step.values());
        this.placer = placer;
        chip = placer.chip;
        slots = placer.slots;
        position = local("position");
        finished = subject(chip.run.taskName());
        bothFinished = local("both-finished", Format.FLAG);
        promotedCohort = local("promoted-cohort", Format.FLAG);
    }

    /** Null if no core is busy. */
    @Nullable
    Collect fromBusyCores() {
        int first = slots.nextBusy(0);
        if (first == Slots.NONE) {
            return null;
        }
        position.set(first);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case READ_STATUS -> actOn(read(chip, slots, position.get()));
            case CHECK_GATE -> isStillGated(chip, pendingTask()) ? collectRunning() : nextCore();
            case COUNT_FINISHED -> count(finished.take());
            case THEN_AFTER_FINISHED -> afterFinished();
            case COUNT_PROMOTED -> {
                int cohort = Token.task(chip.cores.running.peek(slots.coreAt(position.get())));
                chip.early.runningCores.add(cohort, 1);
                yield call(placer.rendezvous.of(cohort), Step.THEN_NEXT_CORE);
            }
            case THEN_NEXT_CORE -> nextCore();
        };
    }

    private Step actOn(News news) {
        return switch (news) {
            case NOTHING -> nextCore();
            case RUNNING_STARTED -> {
                slots.setSpare(position.get(), true);
                yield nextCore();
            }
            case RUNNING_FINISHED -> collectRunning();
            case FINISHED_BEFORE_GATED -> {
                // A staged cohort stays gated until it is rung, and that waits for this very promotion.
                promotedCohort.set(chip.work.isCohort(pendingTask()));
                yield promotedCohort.isSet() ? collectRunning() : Step.CHECK_GATE;
            }
            case PENDING_STARTED, PENDING_FINISHED -> {
                bothFinished.set(news == News.PENDING_FINISHED);
                slots.setSpare(position.get(), true);
                yield collectRunning();
            }
        };
    }

    private Step collectRunning() {
        placer.duties.foundWork();
        finished.set(Token.task(slots.vacate(position.get())));
        return Step.COUNT_FINISHED;
    }

    private Step count(int task) {
        if (chip.run.task(task).fails()) {
            chip.stopForFailure(task);
            return afterFinished();
        }
        boolean last = chip.collected.add(task, 1) == chip.work.partsBeforeHandOver(task);
        return last ? call(placer.duties.finished(task), Step.THEN_AFTER_FINISHED) : afterFinished();
    }

    private Step afterFinished() {
        if (bothFinished.take() != 0) {
            return collectRunning();
        }
        return promotedCohort.take() != 0 ? Step.COUNT_PROMOTED : nextCore();
    }

    private Step nextCore() {
        position.set(slots.nextBusy(position.get() + 1));
        return position.get() == Slots.NONE ? done() : Step.READ_STATUS;
    }

    private int pendingTask() {
        return Token.task(chip.cores.pending.peek(slots.coreAt(position.get())));
    }

    private static News read(Chip chip, Slots slots, int position) {
        int core = slots.coreAt(position);
        long status = chip.cores.status.load(core);
        long running = chip.cores.running.peek(core);
        long pending = chip.cores.pending.peek(core);
        if (pending == 0) {
            if (status == Token.ack(running)) {
                return slots.hasSpare(position) ? News.NOTHING : News.RUNNING_STARTED;
            }
            return status == Token.fin(running) ? News.RUNNING_FINISHED : News.NOTHING;
        }
        if (Token.ofStatus(status) == pending) {
            return status == Token.ack(pending) ? News.PENDING_STARTED : News.PENDING_FINISHED;
        }
        // Behind an ungated block there is no hurry: the next status tells of both.
        return status == Token.fin(running) && Token.isGated(pending) ? News.FINISHED_BEFORE_GATED : News.NOTHING;
    }

    private static boolean isStillGated(Chip chip, int task) {
        return chip.work.isCohort(task) || chip.early.is(task, EarlyCells.State.STAGING);
    }

    /** Shared reads: whether the owner of these slots would change any of them if it collected now. */
    static boolean hasNews(Chip chip, Slots slots) {
        for (int at = slots.nextBusy(0); at != Slots.NONE; at = slots.nextBusy(at + 1)) {
            News news = read(chip, slots, at);
            boolean acts = news == News.FINISHED_BEFORE_GATED
                    ? isStillGated(chip, Token.task(chip.cores.pending.peek(slots.coreAt(at))))
                    : news != News.NOTHING;
            if (acts) {
                return true;
            }
        }
        return false;
    }
}
