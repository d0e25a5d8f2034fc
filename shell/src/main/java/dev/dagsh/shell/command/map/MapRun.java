package dev.dagsh.shell.command.map;

import dev.dagsh.shell.session.Call;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which run's entries a map command is about. */
final class MapRun {
    @Option(names = "--run", paramLabel = "N", description = "The run, counted from 0. Default: the current one.")
    @Nullable
    Integer run;

    int in(Call call) {
        return run == null ? call.builder().run() : run;
    }
}
