package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.routine.program.KernelWaits;
import org.jspecify.annotations.Nullable;

/** An AIC or AIV core: it takes a token, waits for its doorbell if the work is gated, and runs it. */
final class Core extends Routine<Core.Step> {
    enum Step {
        TAKE_TOKEN,
        AWAIT_DOORBELL,
        START_BLOCK,
        AWAIT_OTHER_TASK,
        FINISH_BLOCK
    }

    private final Chip chip;
    private final Cores cores;
    private final int me;
    private final Local token;
    private final @Nullable KernelSync sync;

    Core(Frame frame, Chip chip, int me) {
        super(frame, "core", Step.values());
        this.chip = chip;
        this.me = me;
        cores = chip.cores;
        token = local("token", Token.format(chip.run));
        sync = chip.run.machine().hasWaits() ? new KernelSync(frame, chip, me) : null;
        chip.kernelSyncs[me] = sync;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case TAKE_TOKEN -> {
                long offered = cores.token.load(me);
                if (offered == Token.ofStatus(cores.status.peek(me))) {
                    yield await(step);
                }
                token.set(offered);
                yield Token.isGated(offered) ? Step.AWAIT_DOORBELL : Step.START_BLOCK;
            }
            case AWAIT_DOORBELL -> cores.doorbell.load(me) == token.getLong() ? Step.START_BLOCK : await(step);
            case START_BLOCK -> {
                cores.status.store(me, Token.ack(token.getLong()));
                cores.emit(Event.STARTED, me, token.getLong());
                // A deferred task leaves the waiting to its outside event.
                boolean waits =
                        chip.kernelWaits.awaitedBy(task()) != KernelWaits.NOBODY && !chip.run.isDeferred(task());
                yield waits ? Step.AWAIT_OTHER_TASK : afterWork();
            }
            case AWAIT_OTHER_TASK -> chip.kernelWaits.mayFinish(task()) ? afterWork() : await(step);
            case FINISH_BLOCK -> {
                cores.status.store(me, Token.fin(token.getLong()));
                chip.kernelWaits.partFinished(task());
                cores.emit(Event.FINISHED, me, token.take());
                yield Step.TAKE_TOKEN;
            }
        };
    }

    private Step afterWork() {
        return sync == null ? Step.FINISH_BLOCK : call(sync.of(token.getLong()), Step.FINISH_BLOCK);
    }

    private int task() {
        return Token.task(token.getLong());
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return switch (step) {
            case AWAIT_DOORBELL -> Phrase.of("the doorbell of ", chip.run.mention(task()));
            case AWAIT_OTHER_TASK -> Phrase.of(chip.run.mention(chip.kernelWaits.awaitedBy(task())), " to run");
            default -> Phrase.of("a token");
        };
    }
}
