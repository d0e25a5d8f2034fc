package dev.dagsh.runtime.routine.hbg;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import java.util.function.IntFunction;

/** Hangs a waiter on its newest producer that is not there yet, or lets it go on if there is none. */
final class Scan extends Routine<Scan.Step> {
    enum Step {
        THEN_NEXT_PRODUCER,
        READ_PROGRESS,
        JOIN_LIST
    }

    private final Subject waiter;
    private final HbgRuntime hbg;
    private final WaiterLists lists;
    private final IntFunction<Routine<?>> goOn;

    Scan(Frame frame, HbgRuntime hbg, WaiterLists lists, IntFunction<Routine<?>> goOn) {
        super(frame, "scan", Step.values());
        this.hbg = hbg;
        this.lists = lists;
        this.goOn = goOn;
        waiter = subject(hbg.run.taskName());
    }

    Scan of(int task) {
        waiter.set(task);
        return this;
    }

    /** For a waiter taken from a sealed list. If that was its only producer, there is nothing to scan. */
    Routine<?> again(int task) {
        return hbg.links.producerCount(task) == 1 ? goOn.apply(task) : of(task);
    }

    @Override
    protected Step advance(Step step) {
        int task = waiter.get();
        return switch (step) {
            case THEN_NEXT_PRODUCER -> nextProducer();
            case READ_PROGRESS -> {
                if (hbg.progress.load(producer()).compareTo(lists.awaited) < 0) {
                    yield Step.JOIN_LIST;
                }
                lists.passed.poke(task, lists.passed.peek(task) + 1);
                yield nextProducer();
            }
            // The progress is stored before the seal, so whoever meets a seal finds it on reading again.
            case JOIN_LIST -> {
                long head = lists.head.glance(producer());
                if (head == WaiterLists.SEALED) {
                    yield Step.READ_PROGRESS;
                }
                lists.next.poke(task, head);
                lists.head.store(producer(), task + 1L);
                yield done();
            }
        };
    }

    private Step nextProducer() {
        int task = waiter.get();
        return lists.passed.peek(task) < hbg.links.producerCount(task)
                ? Step.READ_PROGRESS
                : handOver(goOn.apply(task));
    }

    private int producer() {
        int task = waiter.get();
        int nth = hbg.links.producerCount(task) - 1 - (int) lists.passed.peek(task);
        return hbg.links.producer(hbg.links.in(task, nth));
    }
}
