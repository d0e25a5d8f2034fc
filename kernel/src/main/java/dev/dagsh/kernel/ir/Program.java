package dev.dagsh.kernel.ir;

import dev.dagsh.kernel.syntax.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expanded kernel.
 *
 * @param signature its parameter types in order, as they stand in a cache key
 * @param arrays the ndarrays and fields that it names
 * @param unseen the code in it that is not understood, by number
 * @param concurrent where it opens a stream of its own, or null
 * @param notRunnable why it cannot be interpreted, or null if nothing is known against that
 */
public record Program(
        String signature,
        List<Root> arrays,
        List<Statement> body,
        List<Node.Unseen> unseen,
        @Nullable Span concurrent,
        @Nullable String notRunnable) {}
