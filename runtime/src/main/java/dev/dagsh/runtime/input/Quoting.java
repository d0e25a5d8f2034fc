package dev.dagsh.runtime.input;

import java.util.Locale;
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
        if (word.chars().noneMatch(Character::isISOControl)) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
        StringBuilder quoted = new StringBuilder("$'");
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (c == '\n') {
                quoted.append("\\n");
            } else if (Character.isISOControl(c)) {
                quoted.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                quoted.append(c == '\\' || c == '\'' ? "\\" : "").append(c);
            }
        }
        return quoted.append('\'').toString();
    }
}
