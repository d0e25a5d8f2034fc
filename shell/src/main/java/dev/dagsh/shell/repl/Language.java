package dev.dagsh.shell.repl;

import java.util.List;
import org.jline.reader.Candidate;
import org.jline.utils.AttributedString;

/** What the prompt needs to know of the language that is being typed. */
interface Language {
    /** The word before the {@code >} of the prompt. */
    String name();

    /** Whether Enter should start another line instead of running the text. */
    boolean isIncomplete(String text);

    /** The word that ends at the cursor, which Tab replaces. */
    Word wordBefore(String text, int cursor);

    /** What that word could become. The line editor keeps those that match it. */
    List<Candidate> candidates(String text, int cursor);

    /** A candidate as it has to be typed. */
    String escape(String candidate);

    AttributedString highlight(String text);

    /**
     * Runs the text, and reports what goes wrong.
     *
     * @throws dev.dagsh.shell.session.ExitRequest if it asks to leave
     */
    void run(String text);
}
