package dev.dagsh.shell.command.explain;

import dev.dagsh.shell.command.common.WhichRun;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.diagnose.explain.Trace;
import dev.dagsh.simulator.run.replay.RecordedRun;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "List the last run's steps, with a column for each actor.",
            "Polls that changed nothing and saw nothing new are left out. A step must pass every filter that is given."
        })
@Usage(
        sources = Sources.ONE,
        example = {"task A", "task B --after A", "dispatch --seed 1", "trace --task B"})
final class TraceCommand implements Action {
    private static final long LAST_BY_DEFAULT = 500;

    @Option(names = "--actor", paramLabel = "ACTOR", split = ",", description = "Only these actors' steps.")
    List<String> actors = List.of();

    @Option(names = "--task", paramLabel = "TASK", split = ",", description = "Only steps about these tasks.")
    List<String> tasks = List.of();

    @Option(
            names = "--cell",
            paramLabel = "CELL",
            description = "Only steps that read or write this cell or region. It may repeat.")
    List<String> cells = List.of();

    @Option(names = "--from", paramLabel = "N", description = "Start at step N.")
    @Nullable
    Long from;

    @Option(names = "--to", paramLabel = "N", description = "End at step N.")
    long to = Long.MAX_VALUE;

    @Option(
            names = "--last",
            paramLabel = "N",
            description = "Keep the last N steps that pass. Default: 500, or all with --from.")
    @Nullable
    Long last;

    @Option(names = "--all", description = "Keep the polls too, and show all that each step read and wrote.")
    boolean all;

    @Mixin
    WhichRun which = new WhichRun();

    @Override
    public Result run(Call call) {
        RecordedRun run = which.of(call).recorded();
        long kept = last != null ? last : from == null ? LAST_BY_DEFAULT : Long.MAX_VALUE;
        Trace trace = Trace.of(run, new Trace.Filter(actors, tasks, cells, from == null ? 0 : from, to, all, kept));
        return new TraceReport(
                trace.steps(), trace.earlier(), trace.polls(), run.result().fault(), trace.actors(), all, cells);
    }
}
