package dev.dagsh.shell.render;

import java.io.InputStream;

/** The three standard streams. Results go to {@code out}; progress, timing and warnings go to {@code err}. */
public record Console(InputStream in, boolean inIsTerminal, Channel out, Channel err) {
    private static final int LONGEST_MESSAGE = 600;

    /** The console of a SOURCE: what it prints goes to standard error, and leaves standard output to the result. */
    public Console aside() {
        return new Console(in, inIsTerminal, err, err);
    }

    public void note(String message) {
        err.print(err.text().line(Style.FAINT, message));
    }

    public void warning(String message) {
        err.print(err.text().add(Style.WARNING, "warning: ").line(shortened(message)));
    }

    public void error(String message) {
        err.print(err.text().add(Style.BAD, "error: ").line(shortened(message)));
    }

    /** A message may quote a word of any length. Its start names the place, and its end the fix. */
    private static String shortened(String message) {
        int half = LONGEST_MESSAGE / 2;
        return message.length() <= LONGEST_MESSAGE
                ? message
                : message.substring(0, half) + " ... " + message.substring(message.length() - half);
    }
}
