package dev.dagsh.kernel.syntax;

/** A stretch of a {@link Source}, from offset {@code start} up to {@code end}. */
public record Span(int start, int end) {
    /** From the start of this span to the end of {@code last}. */
    public Span through(Span last) {
        return new Span(start, last.end);
    }
}
