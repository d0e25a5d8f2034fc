package dev.dagsh.runtime.input;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How names are written for people, and what a misspelt one was meant to be. */
public final class Spelling {
    private static final int MOST_CHOICES_LISTED = 8;
    private static final int LONGEST_COMPARED = 100;

    /** A constant whose name does not give its spelling. */
    public interface Irregular {
        String spelling();
    }

    private Spelling() {}

    /** {@code LOST_DEPENDENCY} as {@code lost-dependency}. */
    public static String of(Enum<?> constant) {
        return constant instanceof Irregular own
                ? own.spelling()
                : constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The spellings of all these constants. */
    public static List<String> all(Enum<?>[] constants) {
        return Arrays.stream(constants).map(Spelling::of).toList();
    }

    /** What all spellings of one of dagsh's own names share: {@code --max-steps}, {@code maxSteps}, {@code MAX_STEPS}. */
    public static String key(String name) {
        return name.strip().replace("-", "").replace("_", "").replace(".", "").toLowerCase(Locale.ROOT);
    }

    /** The constant that {@code word} spells, in any of its spellings; {@code what} names its kind in a refusal. */
    public static <E extends Enum<E>> E choose(String what, String word, E[] constants) {
        E found = find(word, constants);
        if (found != null) {
            return found;
        }
        List<String> names = all(constants);
        String hint = suggest(word, names);
        if (hint.isEmpty() && names.size() <= MOST_CHOICES_LISTED) {
            hint = "; use one of " + String.join(", ", names);
        }
        throw new BadInputException("unknown " + what + " '" + word + "'" + hint);
    }

    /** As {@link #choose}, but null if the word spells none. */
    public static <E extends Enum<E>> @Nullable E find(String word, E[] constants) {
        String wanted = key(word);
        for (E constant : constants) {
            if (key(of(constant)).equals(wanted)) {
                return constant;
            }
        }
        return null;
    }

    /** {@code "; did you mean X?"} for the closest of the names, or nothing if none is close. */
    public static String suggest(String word, Collection<String> names) {
        if (word.isEmpty() || word.length() > LONGEST_COMPARED) {
            return "";
        }
        String typed = word.toLowerCase(Locale.ROOT);
        int least = (typed.length() + 1) / 3 + 1;
        String hint = "";
        for (String name : names) {
            int distance = distance(typed, name.toLowerCase(Locale.ROOT), least);
            if (distance < least) {
                least = distance;
                hint = "; did you mean " + name + "?";
            }
        }
        return hint;
    }

    /** Edits from one word to the other. A swap of neighbours is one edit, and so is finishing the word. */
    private static int distance(String typed, String name, int tooFar) {
        if (typed.length() >= 3 && name.length() > typed.length() && name.startsWith(typed)) {
            return 1;
        }
        if (Math.abs(typed.length() - name.length()) >= tooFar) {
            return tooFar;
        }
        int[][] edits = new int[typed.length() + 1][name.length() + 1];
        for (int i = 0; i <= typed.length(); i++) {
            for (int j = 0; j <= name.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (typed.charAt(i - 1) == name.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                boolean swapped = i > 1
                        && j > 1
                        && typed.charAt(i - 1) == name.charAt(j - 2)
                        && typed.charAt(i - 2) == name.charAt(j - 1);
                if (swapped) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[typed.length()][name.length()];
    }
}
