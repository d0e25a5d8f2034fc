package dev.dagsh.runtime.input;

import java.util.regex.Pattern;

/** Writes a word so that both a command script and a shell read the same word back. */
public final class Quoting {
    private static final Pattern BARE = Pattern.compile("[\\w@%+=:,./-]+");

    private Quoting() {}

    /** The word bare, in single quotes, or if it holds a control character, as {@code $'two\nlines'}. */
    public static String word(String word) {
        if (BARE.matcher(word).matches()) {
            return word;
        }
        if (Printable.readBack(word).equals(word)) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
        return "$'"
                + Printable.readBack(
                        word.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n")) + "'";
    }
}
