package dev.dagsh.kernel.syntax;

import java.util.Objects;

/**
 * Code that is not understood. At the top level of a kernel it costs that kernel its analysis. Inside a container it
 * costs only precision, unless it is fatal.
 */
public final class UnsupportedException extends RuntimeException {
    /** How deep blocks may nest in a kernel, and likewise expressions. */
    public static final int MAX_NESTING = 200;

    private static final long serialVersionUID = 1L;

    private final transient Span span;
    private final boolean fatal;

    public UnsupportedException(Span span, String message) {
        this(span, message, false);
    }

    private UnsupportedException(Span span, String message, boolean fatal) {
        super(message, null, false, false);
        this.span = span;
        this.fatal = fatal;
    }

    /** A refusal that starts with the code at fault. */
    public static UnsupportedException at(Span span, String complaint) {
        return new UnsupportedException(span, span.quote() + " " + complaint);
    }

    /** Refuses a feature of Python or Quadrants, given as a noun phrase such as "a lambda". */
    public static UnsupportedException feature(Span span, String what) {
        return new UnsupportedException(span, what + " is not supported");
    }

    /** Refuses the kernel wherever in it the span stands. */
    public static UnsupportedException fatal(Span span, String message) {
        return new UnsupportedException(span, message, true);
    }

    public static UnsupportedException pastLimit(Span span, String limit) {
        return fatal(span, "the kernel is past the limit of " + limit);
    }

    public static UnsupportedException tooDeep(Span span) {
        return pastLimit(span, MAX_NESTING + " levels of nesting");
    }

    public Span span() {
        return span;
    }

    public boolean isFatal() {
        return fatal;
    }

    public String cause() {
        return Objects.requireNonNull(getMessage());
    }
}
