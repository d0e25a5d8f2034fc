package dev.dagsh.shell.script;

import dev.dagsh.runtime.input.Quoting;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One command as words, with quotes removed.
 *
 * @param place the script and line where it starts, or nothing if it was not read from a script
 */
public record Statement(String place, List<String> words) {
    /** Joins words so that both a script and a POSIX shell read the same words back. */
    public static String quote(List<String> words) {
        return words.stream().map(Quoting::word).collect(Collectors.joining(" "));
    }
}
