package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.settings.Defect;

/**
 * One scheduler's part in one attempt of the drain, which places a cohort across all schedulers' cores. All of them
 * stop placing and meet at a barrier. The coordinator counts the room, and either sends them back to collecting or has
 * each place its share.
 */
final class Drain extends Routine<Drain.Step> {
    enum Step {
        JOIN_DRAIN,
        READ_OWNER,
        THEN_TAKE_ROLE,

        COUNT_ROOM,
        AWAIT_NEWS,
        RETRY_DRAIN,
        SAY_GO,

        THEN_PLACE_SHARE,
        THEN_AFTER_PLACING,
        REPORT_DONE,
        AWAIT_CLOSE,

        AWAIT_REPORTS,
        STORE_RUNNING_CORES,
        CLEAR_REPORTS,
        CLOSE_DRAIN
    }

    private final Local attempt = local("attempt");
    private final Local owned = local("owned", Format.FLAG);
    private final Local gates = local("gates", Format.FLAG);
    private final Local coordinates = local("coordinates", Format.FLAG);
    private final Local gatedRunning = local("gated-running");
    private final Subject task;

    private final Placer placer;
    private final Chip chip;
    private final DrainCells drain;
    private final DrainBarrier<?> barrier;
    private final boolean gatesByOwner;
    private final boolean rechecks;

    Drain(Frame frame, Placer placer) {
        super(frame, "drain", Step.values());
        this.placer = placer;
        chip = placer.chip;
        drain = chip.drain;
        task = subject(chip.run.taskName());
        barrier = chip.run.has(Defect.DRAIN_RETRY_ABA)
                ? new UntaggedBarrier(frame, placer)
                : new TaggedBarrier(frame, placer);
        gatesByOwner = !chip.run.has(Defect.COHORT_HALF_GATED);
        rechecks = !chip.run.has(Defect.RENDEZVOUS_NOT_RECHECKED);
    }

    @Override
    protected Step advance(Step step) {
        int cohort = task.get();
        return switch (step) {
            case JOIN_DRAIN -> {
                attempt.set(drain.attempt.load());
                task.set((int) drain.cohort.load() - 1);
                yield chip.work.mayBeEarly(task.get()) ? Step.READ_OWNER : meet();
            }
            // The owner cannot change during a drain, as the state can; so all schedulers gate, or none does.
            case READ_OWNER -> {
                owned.set((chip.early.owner.glance(cohort) & EarlyCells.OWNED) != 0);
                gates.set(owned.isSet() && (gatesByOwner || chip.early.is(cohort, EarlyCells.State.STAGING)));
                yield meet();
            }
            case THEN_TAKE_ROLE -> {
                coordinates.set(result() == DrainBarrier.COORDINATE);
                yield coordinates.isSet() ? Step.COUNT_ROOM : result() == DrainBarrier.PLACE ? claimShare() : done();
            }

            case COUNT_ROOM -> roomOnAllCores() >= chip.work.blocks(cohort) ? Step.SAY_GO : Step.AWAIT_NEWS;
            // The real coordinator retries at once. Until a core has news, each retry would count the same room.
            case AWAIT_NEWS -> barrier.runIsOver() ? done() : anyNews() ? Step.RETRY_DRAIN : await(step);
            case RETRY_DRAIN -> {
                barrier.retry();
                yield done();
            }
            case SAY_GO -> {
                drain.go.store(attempt.get());
                yield claimShare();
            }

            case THEN_PLACE_SHARE ->
                call(placer.placement.of(cohort, result(), gates.isSet(), owned.isSet()), Step.THEN_AFTER_PLACING);
            case THEN_AFTER_PLACING -> {
                gatedRunning.set(result());
                yield Step.REPORT_DONE;
            }
            case REPORT_DONE -> {
                drain.reports.store(placer.index, gatedRunning.take() + 1);
                yield coordinates.isSet() ? Step.AWAIT_REPORTS : Step.AWAIT_CLOSE;
            }
            case AWAIT_CLOSE -> hasClosed() || barrier.runIsOver() ? done() : await(step);

            case AWAIT_REPORTS -> awaitReports();
            case STORE_RUNNING_CORES -> {
                chip.early.runningCores.store(cohort, gatedRunning.take());
                yield Step.CLEAR_REPORTS;
            }
            case CLEAR_REPORTS -> {
                DrainCells.clear(drain.reports);
                yield Step.CLOSE_DRAIN;
            }
            // A release during the drain found no running count, and no promotion may come to try again.
            case CLOSE_DRAIN -> {
                barrier.close();
                drain.phase.store(DrainCells.CLOSED);
                yield handOver(owned.isSet() && rechecks ? placer.rendezvous.of(cohort) : null);
            }
        };
    }

    private Step meet() {
        return call(barrier.at(attempt.get()), Step.THEN_TAKE_ROLE);
    }

    private Step claimShare() {
        int room = placer.slots.room(chip.work.needs(task.get()), owned.isSet());
        return call(placer.claim.upTo(task.get(), room, true), Step.THEN_PLACE_SHARE);
    }

    private Step awaitReports() {
        long sum = 0;
        for (int scheduler = 0; scheduler < chip.slots.length; scheduler++) {
            long report = drain.reports.load(scheduler);
            if (report == 0) {
                return barrier.runIsOver() ? done() : await(Step.AWAIT_REPORTS);
            }
            sum += report - 1;
        }
        gatedRunning.set(sum);
        return owned.isSet() ? Step.STORE_RUNNING_CORES : Step.CLEAR_REPORTS;
    }

    private int roomOnAllCores() {
        int room = 0;
        for (Slots slots : chip.slots) {
            room += slots.roomSeenByPeer(chip.work.needs(task.get()), owned.isSet());
        }
        return room;
    }

    private boolean anyNews() {
        for (Slots slots : chip.slots) {
            if (Collect.hasNews(chip, slots)) {
                return true;
            }
        }
        return placer.duties.hasOutsideNews();
    }

    private boolean hasClosed() {
        return drain.phase.load() != DrainCells.OPEN || drain.attempt.load() != attempt.get();
    }

    @Override
    protected Phrase waitsFor(Step step) {
        Phrase cohort = chip.run.mention(task.get());
        return switch (step) {
            case AWAIT_NEWS -> Phrase.of("a core to come free, in the drain for ", cohort);
            case AWAIT_REPORTS ->
                Phrase.of(
                        chip.mentionSchedulers(drain.reports, report -> report == 0),
                        " to report its share of ",
                        cohort,
                        " placed");
            default -> Phrase.of("the coordinator to close the drain for ", cohort);
        };
    }
}
