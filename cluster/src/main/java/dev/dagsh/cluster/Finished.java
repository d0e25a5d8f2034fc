package dev.dagsh.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dagsh.shell.Dagsh;
import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.render.Exit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.util.List;

/** What one call of dagsh printed, and its exit status. */
record Finished(int status, String out, String err) implements Serializable {
    /** Calls dagsh inside this process. */
    static Finished run(List<String> args, String input) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(input.getBytes(UTF_8)), false, Channel.plain(out), Channel.plain(err));
        int status = new Dagsh(console).run(args);
        return new Finished(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    static Finished refusal(String message) {
        return new Finished(Exit.BAD_INPUT.code(), "", "error: " + message + "\n");
    }

    /** Whether it came to a verdict, as opposed to being refused or cut short. A row may be a broken scene. */
    boolean hasResult() {
        return !out.isEmpty() && (is(Exit.OK) || is(Exit.FOUND) || is(Exit.INCONCLUSIVE) || is(Exit.BAD_INPUT));
    }

    boolean is(Exit exit) {
        return status == exit.code();
    }
}
