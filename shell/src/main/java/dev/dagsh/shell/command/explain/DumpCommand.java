package dev.dagsh.shell.command.explain;

import dev.dagsh.shell.command.common.WhichRun;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.session.FileKind;
import dev.dagsh.shell.session.Output;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.diagnose.dump.Dump;
import dev.dagsh.simulator.diagnose.dump.DumpWriter;
import dev.dagsh.simulator.format.files.JsonWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Show the state where the last run stopped, or write it to a file.",
            "After a sweep, that run is its first failure. The file holds the scene, the settings and every choice,"
                    + " so replay, why, trace and shrink need nothing else."
        })
@Usage(
        sources = Sources.ONE,
        example = {"task A --waits-for B", "task B --after A", "dispatch", "dump"})
final class DumpCommand implements Action {
    @Option(names = "--output", paramLabel = "FILE", description = "Write the dump to this file, and do not show it.")
    @Nullable
    Path output;

    @Option(names = "--all", description = "Show every row of a long table.")
    boolean all;

    @Mixin
    WhichRun which = new WhichRun();

    @Override
    public Result run(Call call) {
        Output file = output == null ? null : call.output(output, FileKind.OTHER);
        LastRun run = which.of(call);
        Dump dump = run.dump();
        if (file == null) {
            return new DumpReport(dump, out -> new DumpText(dump, all).write(out, run.again()));
        }
        file.write(out -> JsonWriter.write(out, json -> DumpWriter.write(json, dump)));
        return new DumpReport(dump, call.reply(out -> out.line("wrote " + output)));
    }
}
