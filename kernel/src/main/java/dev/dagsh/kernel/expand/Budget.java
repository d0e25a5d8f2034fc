package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Bounds the size and depth of an expansion, which a few lines of source could otherwise make endless. */
final class Budget {
    private static final int MAX_STATEMENTS = 100_000;
    private static final int MAX_TERMS = 3_000_000;

    private int statements;
    private long terms;
    private int blockDepth;
    private int expressionDepth;

    void spendStatement(Span span) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        requireRoom(1, span);
        statements++;
    }

    /** Refuses a loop before it is unrolled, if its rounds alone are too many. */
    void requireRoom(double more, Span span) {
        if (statements + more > MAX_STATEMENTS) {
            throw pastLimit(span, MAX_STATEMENTS, "statements");
        }
    }

    void spendTerms(long count, Span span) {
        terms += count;
        if (terms > MAX_TERMS) {
            throw pastLimit(span, MAX_TERMS, "terms");
        }
    }

    /** Pays for one more copy of something that is passed by name. */
    void spendCopy(Meaning meaning, Span span) {
        spendCopy(meaning, expressionDepth, span);
    }

    private void spendCopy(Meaning meaning, int depth, Span span) {
        if (meaning instanceof Meaning.Computed computed) {
            spendCopy(computed.node(), depth, span);
        }
        for (Meaning part : meaning.parts()) {
            if (depth > UnsupportedException.MAX_NESTING) {
                throw UnsupportedException.tooDeep(span);
            }
            spendTerms(1, span);
            spendCopy(part, depth + 1, span);
        }
    }

    private void spendCopy(Node node, int depth, Span span) {
        if (depth > UnsupportedException.MAX_NESTING) {
            throw UnsupportedException.tooDeep(span);
        }
        spendTerms(node instanceof Node.Literal literal ? literal.value().size() : 1, span);
        for (Node operand : node.operands()) {
            spendCopy(operand, depth + 1, span);
        }
    }

    <T> T inBlock(Span span, Supplier<T> work) {
        try {
            if (++blockDepth > UnsupportedException.MAX_NESTING) {
                throw UnsupportedException.tooDeep(span);
            }
            return work.get();
        } finally {
            blockDepth--;
        }
    }

    <T> T inExpression(Span span, Supplier<T> work) {
        try {
            enterExpression(span);
            return work.get();
        } finally {
            leaveExpression();
        }
    }

    /** For the hot path, which would spend two more stack frames a level on {@link #inExpression}. */
    void enterExpression(Span span) {
        if (++expressionDepth > UnsupportedException.MAX_NESTING) {
            throw UnsupportedException.tooDeep(span);
        }
    }

    void leaveExpression() {
        expressionDepth--;
    }

    private static UnsupportedException pastLimit(Span span, int limit, String what) {
        return UnsupportedException.pastLimit(
                span, String.format(Locale.ROOT, "%,d %s after unrolling and inlining", limit, what));
    }
}
