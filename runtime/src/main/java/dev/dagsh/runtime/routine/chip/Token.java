package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;

/**
 * The words that pass between a scheduler and a core. A token names a block and says whether it is gated, so it never
 * repeats on a core; zero is no token. A status is a token with ACK or FIN.
 */
final class Token {
    private static final int BLOCK_BITS = 15;

    private Token() {}

    static long of(int task, int block, boolean gated) {
        return ((task + 1L) << (BLOCK_BITS + 1)) | ((long) block << 1) | (gated ? 1 : 0);
    }

    static int task(long token) {
        return (int) (token >>> (BLOCK_BITS + 1)) - 1;
    }

    static int block(long token) {
        return (int) (token >>> 1) & ((1 << BLOCK_BITS) - 1);
    }

    static boolean isGated(long token) {
        return (token & 1) != 0;
    }

    static long ack(long token) {
        return token << 1;
    }

    static long fin(long token) {
        return (token << 1) | 1;
    }

    static long ofStatus(long status) {
        return status >>> 1;
    }

    static Format format(RunContext run) {
        return Format.naming(token -> {
            if (token == 0) {
                return Phrase.of("none");
            }
            String block = run.task(task(token)).blocks() > 1 ? "#" + block(token) : "";
            return Phrase.of(run.mention(task(token)), block, isGated(token) ? " gated" : "");
        });
    }

    static Format statusFormat(RunContext run) {
        Format token = format(run);
        return Format.naming(status -> status == 0
                ? Phrase.of("none")
                : Phrase.of((status & 1) == 0 ? "ACK " : "FIN ", token.phrase(ofStatus(status) & ~1L)));
    }
}
