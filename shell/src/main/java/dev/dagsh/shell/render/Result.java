package dev.dagsh.shell.render;

import org.jspecify.annotations.Nullable;

/** What a command answers: usually a record, whose components are its JSON keys. */
public interface Result {
    /** The answer of a command that has nothing to say. It prints nothing, and is {@code undefined} in JavaScript. */
    Result NONE = out -> {};

    /** Writes the form that people read. */
    void text(Text out);

    /** The value that {@code --json} prints and JavaScript receives. {@link Json} lists what it may hold. */
    default Object json() {
        return this;
    }

    /** What was found, or null if this result judges nothing and so leaves the last verdict standing. */
    default @Nullable Verdict verdict() {
        return null;
    }
}
