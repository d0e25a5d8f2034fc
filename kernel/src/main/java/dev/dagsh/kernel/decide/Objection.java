package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.syntax.Span;
import java.util.List;

/** What keeps a kernel whole, in one line, and the code that shows it. */
public record Objection(Reason reason, String detail, List<Mark> marks) {
    /** A piece of source, and its part in the matter. */
    public record Mark(Span span, String label) {}
}
