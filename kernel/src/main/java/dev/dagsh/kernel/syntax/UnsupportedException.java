package dev.dagsh.kernel.syntax;

/** Code outside the kernel language, or past a limit. It costs one kernel its analysis and spares the others. */
public final class UnsupportedException extends RuntimeException {
    /** How deep blocks may nest in a kernel, and likewise expressions. */
    public static final int MAX_NESTING = 200;

    private static final long serialVersionUID = 1L;

    private final transient Span span;
    private final boolean limit;

    public UnsupportedException(Span span, String message) {
        this(span, message, false);
    }

    private UnsupportedException(Span span, String message, boolean limit) {
        super(message, null, false, false);
        this.span = span;
        this.limit = limit;
    }

    /** Refuses a feature of Python or Quadrants, given as a noun phrase such as "a slice". */
    public static UnsupportedException feature(Span span, String what) {
        return new UnsupportedException(span, what + " is not supported");
    }

    public static UnsupportedException pastLimit(Span span, String limit) {
        return new UnsupportedException(span, "the kernel is past the limit of " + limit, true);
    }

    public static UnsupportedException tooDeep(Span span) {
        return pastLimit(span, MAX_NESTING + " levels of nesting");
    }

    public Span span() {
        return span;
    }

    public boolean isLimit() {
        return limit;
    }
}
