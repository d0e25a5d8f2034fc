package dev.dagsh.benchmarks.measure;

import dev.dagsh.shell.command.Commands;
import dev.dagsh.shell.definition.Defines;
import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.session.CommandScript;
import dev.dagsh.shell.session.Session;
import dev.dagsh.simulator.run.Scene;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** The scenes that the pairs run. */
public final class Scenes {
    public static final Path ERASE_RACE = inCheckout("benchmarks/scenes/erase-race.dagsh");
    public static final Path COHORT = inCheckout("benchmarks/scenes/cohort.dagsh");
    public static final Path SYNC_START = shipped("sync-start-early-dispatch");

    private Scenes() {}

    public static Path shipped(String name) {
        return inCheckout("scripts/scenes/" + name + ".dagsh");
    }

    public static Scene load(Path script) {
        Channel nowhere = Channel.plain(OutputStream.nullOutputStream());
        Console console = new Console(InputStream.nullInputStream(), false, nowhere, nowhere);
        Session session = new Session(console, Commands.table(), List.of(new CommandScript()));
        session.load(script.toString(), List.of(), Defines.NONE);
        return session.workspace().scene(session.workspace().settings());
    }

    private static Path inCheckout(String file) {
        return Path.of(file).toAbsolutePath();
    }
}
