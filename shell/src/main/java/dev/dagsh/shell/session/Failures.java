package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import java.util.concurrent.CancellationException;

/** What each way of going wrong tells the user, and its exit status. No Java stack trace gets out. */
final class Failures {
    private Failures() {}

    static int report(Throwable failure, Console console) {
        if (failure instanceof ExitRequest request) {
            return request.status();
        }
        if (failure instanceof CancellationException || Thread.currentThread().isInterrupted()) {
            console.note("interrupted");
            return Exit.INTERRUPTED.code();
        }
        if (failure instanceof ScriptFailure thrown) {
            Text text = console.err().text();
            String.valueOf(thrown.getMessage()).lines().forEach(line -> text.line(Style.BAD, line));
            thrown.frames().forEach(frame -> text.line("    at " + frame));
            console.err().print(text);
            return Exit.SCRIPT_ERROR.code();
        }
        if (failure instanceof BadInputException || failure instanceof PlacedRefusal) {
            console.error(String.valueOf(failure.getMessage()));
        } else if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
            console.error("out of memory, with a limit of "
                    + (Runtime.getRuntime().maxMemory() >> 20) + " MiB; raise it with DAGSH_JAVA_OPTS=-Xmx8g, say");
        } else if (failure instanceof StackOverflowError) {
            console.error("the input is nested too deeply; raise the stack with DAGSH_JAVA_OPTS=-Xss256m, say");
        } else {
            StackTraceElement[] stack = failure.getStackTrace();
            console.error("internal error, please report it: " + failure + (stack.length > 0 ? " at " + stack[0] : ""));
            return Exit.INTERNAL_ERROR.code();
        }
        return Exit.BAD_INPUT.code();
    }
}
