package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.program.Counters;
import dev.dagsh.runtime.routine.program.TaskRuntime.Wait;
import org.jspecify.annotations.Nullable;

/**
 * What a kernel does after its work, unknown to the scheduler: it passes its barrier, and then takes its signals and
 * waits in the order written. All the while it holds its core.
 */
final class KernelSync extends Routine<KernelSync.Step> {
    enum Step {
        THEN_BEGIN,
        REACH_BARRIER,
        AWAIT_BARRIER,
        THEN_NEXT_USE,
        SEND_SIGNAL,
        AWAIT_COUNTER
    }

    private final Local block = local("block");
    private final Local opensAt = local("opens-at");
    private final Local nth = local("nth");
    private final Subject task;
    private final Chip chip;
    private final Counters counters;
    private final int core;

    KernelSync(Frame frame, Chip chip, int core) {
        super(frame, "kernel", Step.values());
        this.chip = chip;
        this.core = core;
        task = subject(chip.run.taskName());
        counters = chip.run.counters();
    }

    /** Null if this core has nothing of the kind to do for that block. */
    @Nullable
    KernelSync of(long token) {
        int running = Token.task(token);
        if (chip.barriers.parties(running) == 0 && !takesCounters(running)) {
            return null;
        }
        task.set(running);
        block.set(Token.block(token));
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        return switch (step) {
            case THEN_BEGIN -> chip.barriers.parties(t) > 0 ? Step.REACH_BARRIER : Step.THEN_NEXT_USE;
            case REACH_BARRIER -> {
                opensAt.set(chip.barriers.arrive(t));
                yield Step.AWAIT_BARRIER;
            }
            case AWAIT_BARRIER -> {
                if (chip.barriers.arrived.load(t) < opensAt.getLong()) {
                    yield await(step);
                }
                opensAt.set(0);
                yield Step.THEN_NEXT_USE;
            }
            case THEN_NEXT_USE -> nextUse(t);
            case SEND_SIGNAL -> {
                counters.signal(counters.of(t)[nth.next()]);
                chip.cores.emit(Event.SIGNALLED, core, Token.of(t, block.get(), false));
                yield Step.THEN_NEXT_USE;
            }
            case AWAIT_COUNTER -> {
                if (!counters.isMet(use())) {
                    yield await(step);
                }
                nth.add(1);
                yield Step.THEN_NEXT_USE;
            }
        };
    }

    private Step nextUse(int t) {
        for (; takesCounters(t) && nth.get() < counters.of(t).length; nth.add(1)) {
            if (!use().written().isWait()) {
                return Step.SEND_SIGNAL;
            }
            // A deferred task leaves its waits to the poller of the wait list.
            if (!chip.run.isDeferred(t)) {
                return Step.AWAIT_COUNTER;
            }
        }
        return done();
    }

    private Counters.Use use() {
        return counters.of(task.get())[nth.get()];
    }

    /** Of a mix block, the first AIV does. */
    private boolean takesCounters(int t) {
        Task of = chip.run.task(t);
        return counters.of(t).length > 0
                && (of.on() != Shape.MIX
                        || Integer.numberOfTrailingZeros(of.lanes() & ~1)
                                == Cores.lane(core).ordinal());
    }

    /** For a run that is stuck: whether this core is held in the kernel of that task. */
    boolean isIn(int running) {
        return task.get() == running;
    }

    /** The link of a wait-for chain from there. */
    Wait linkFrom(Phrase waiter) {
        return opensAt.isSet()
                ? Wait.last(waiter, " waits for ", waitsFor(Step.AWAIT_BARRIER), ".")
                : counters.linkFrom(waiter, use());
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return step == Step.AWAIT_COUNTER
                ? counters.describe(use())
                : chip.barriers.describe(task.get(), opensAt.getLong());
    }
}
