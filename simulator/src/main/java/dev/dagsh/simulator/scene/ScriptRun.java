package dev.dagsh.simulator.scene;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to run a script again with nothing around it: its text, and what it was told. Its <i>calls</i> are
 * those to dagsh's commands, to {@code protocol} and to {@code readFile} and {@code writeFile}, counted from 1.
 *
 * @param main the key in {@code files} of the script; null for code that was typed at the prompt
 * @param files the text of the script and its imports, by their paths from the script's folder
 * @param typed each input at the prompt, in order
 * @param calls how many it had finished, or was refused, by the time of the dump
 * @param answers for the calls that gave a value or were refused, in order
 * @param seen what it read without a call, such as the clock: under a key for each thing, the values in order
 */
public record ScriptRun(
        @Nullable String main,
        Map<String, String> files,
        List<Typed> typed,
        List<String> args,
        int calls,
        List<Answer> answers,
        Map<String, List<String>> seen) {
    /** An input at the prompt, which came after so many calls. */
    public record Typed(int after, String code) {}

    /**
     * What one call was told.
     *
     * @param to the function's name
     * @param text a result as JSON, a file's text, or the message of a refusal
     */
    public record Answer(int call, String to, String text, boolean refused) {}
}
