package dev.dagsh.shell.command.common;

import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.session.FileKind;
import dev.dagsh.shell.session.Output;
import dev.dagsh.shell.workspace.LastRun;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --dump} option of the commands that can meet a fault. */
public final class DumpOption {
    @Option(names = "--dump", paramLabel = "FILE", description = "If there is a fault, write its dump to this file.")
    @Nullable
    Path file;

    private @Nullable Output output;

    /** Refuses a file that may not be written, before the long work. */
    public void check(Call call) {
        output = file == null ? null : call.output(file, FileKind.OTHER);
    }

    /** Writes the run that the command remembered, if its result holds a fault. Returns that result. */
    public Result after(Call call, Result result) {
        Verdict verdict = result.verdict();
        LastRun run = call.session().workspace().lastRun();
        if (output != null
                && run != null
                && verdict != null
                && !verdict.faults().isEmpty()) {
            output.writeBesideResult(run::writeDump);
        }
        return result;
    }
}
