package dev.dagsh.shell.script;

import org.jspecify.annotations.Nullable;

/**
 * A piece of a script, and where it stands in the text.
 *
 * @param text of a word, without its quotes
 * @param problem what a word lacks, such as a closing quote
 */
public record Token(
        Kind kind,
        String text,
        int start,
        int end,
        @Nullable String problem) {
    public enum Kind {
        WORD,
        /** A {@code ;} or a line break. */
        END,
        COMMENT,
        /** A backslash that joins the next line to this one. */
        CONTINUATION
    }

    /** Whether it is this word, written with no quote or backslash. */
    public boolean isBare(String word) {
        return kind == Kind.WORD && text.equals(word) && end - start == word.length();
    }
}
