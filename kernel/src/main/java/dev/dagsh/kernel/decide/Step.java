package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Span;
import org.jspecify.annotations.Nullable;

/**
 * A top-level statement.
 *
 * @param position its number among them, counting through regions
 * @param region the innermost region around it
 */
record Step(
        int position,
        Statement statement,
        Effects effects,
        @Nullable Region region) {
    /** A {@code do_while}, which holds the steps from {@code start} up to {@code end}. */
    record Region(int start, int end, @Nullable Region outer, Span span) {}

    Span span() {
        return statement.span();
    }
}
