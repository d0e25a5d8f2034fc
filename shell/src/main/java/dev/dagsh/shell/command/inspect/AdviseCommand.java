package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Try single changes, and rank them by the time that they save.",
            "It tries each kernel 20%% faster, --early-resolve on each kernel, dropping edges that order no shared"
                    + " element, and the settings that a user can change. Each gain is a mean over paired timed runs."
        })
@Usage(
        sources = Sources.ONE,
        example = {"task A --duration 20us", "task B --after A --duration 5us", "task C", "advise"})
final class AdviseCommand implements Action {
    private static final int MOST_JOBS = 1024;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many threads to use. It never changes the result. Default: all cores.")
    int jobs = Math.min(MOST_JOBS, Runtime.getRuntime().availableProcessors());

    @Override
    public Result run(Call call) {
        Quantities.integer("--jobs", Integer.toString(jobs), 1, MOST_JOBS);
        return AdviceReport.of(call, jobs, call.warnOfPoorPrediction());
    }
}
