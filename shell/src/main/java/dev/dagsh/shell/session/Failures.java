package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.render.ClosedPipeException;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** What each way of going wrong tells the user, and its exit status. No Java stack trace gets out. */
public final class Failures {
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
        String refusal = refusal(failure);
        console.error(refusal != null ? refusal : internalError(failure));
        return (refusal != null ? Exit.BAD_INPUT : Exit.INTERNAL_ERROR).code();
    }

    /** For a command that goes on after one of its parts has failed. What must end the whole command is thrown again. */
    public static String inOneLine(Throwable failure) {
        if (failure instanceof ClosedPipeException closed) {
            throw closed;
        } else if (failure instanceof CancellationException
                || Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        } else if (failure instanceof ExitRequest request) {
            return "the script exits with status " + request.status();
        } else if (failure instanceof ScriptFailure thrown) {
            String place =
                    thrown.frames().isEmpty() ? "" : " at " + thrown.frames().get(0);
            return String.valueOf(thrown.getMessage()).lines().findFirst().orElse("") + place;
        }
        String refusal = refusal(failure);
        return refusal != null ? refusal : internalError(failure);
    }

    /** Null unless the input is to blame. */
    private static @Nullable String refusal(Throwable failure) {
        if (failure instanceof BadInputException || failure instanceof PlacedRefusal) {
            return String.valueOf(failure.getMessage());
        } else if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
            return "out of memory, with a limit of " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB; raise it with DAGSH_JAVA_OPTS=-Xmx8g, say";
        }
        return failure instanceof StackOverflowError
                ? "the input is nested too deeply; raise the stack with DAGSH_JAVA_OPTS=-Xss256m, say"
                : null;
    }

    private static String internalError(Throwable failure) {
        StackTraceElement[] stack = failure.getStackTrace();
        return "internal error, please report it: " + failure + (stack.length > 0 ? " at " + stack[0] : "");
    }
}
