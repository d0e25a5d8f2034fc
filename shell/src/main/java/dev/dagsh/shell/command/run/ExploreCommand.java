package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.shell.command.common.DumpOption;
import dev.dagsh.shell.command.common.Vary;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.ProgressBar;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.search.explore.Counterexample;
import dev.dagsh.simulator.search.explore.Cut;
import dev.dagsh.simulator.search.explore.Exploration;
import dev.dagsh.simulator.search.explore.Explorer;
import dev.dagsh.simulator.search.explore.Limits;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Try every schedule, for a fault or a proof that there is none.",
            "The states multiply with blocks, cores and schedulers, so use the smallest scene that has the race."
                    + " A fault becomes the last run. Ctrl-C prints how far it got."
        })
@Usage(
        sources = Sources.ONE,
        example = {
            "set runtime host",
            "tensor K --shape 16",
            "scope begin; task A --out K; task B --out K; scope end; task C --in K",
            "explore --vary defect=none,erase-unconditional"
        })
final class ExploreCommand implements Action {
    private static final int MOST_JOBS = 4096;
    private static final int MOST_PREEMPTIONS = 1_000_000;

    @Option(names = "--max-states", paramLabel = "N", description = "Give up after this many states.")
    long maxStates = Limits.DEFAULT.maxStates();

    @Option(
            names = "--max-memory",
            paramLabel = "SIZE",
            description = "Give up when the search would take more memory than this. Default: 1GiB.")
    @Nullable
    String maxMemory;

    @Option(
            names = "--preemptions",
            paramLabel = "K",
            description = "Try only the schedules that switch away from a running actor at most K times. That finds"
                    + " most faults of a scene too large to prove, and never gives a proof.")
    @Nullable
    Integer preemptions;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many threads to use. It never changes the verdict or the fault. Default: all cores.")
    int jobs = Math.min(MOST_JOBS, Limits.DEFAULT.jobs());

    @Mixin
    Vary vary = new Vary();

    @Mixin
    DumpOption dump = new DumpOption();

    @Override
    public Result run(Call call) {
        Quantities.integer("--max-states", Long.toString(maxStates), 1, Long.MAX_VALUE);
        Quantities.integer("--jobs", Integer.toString(jobs), 1, MOST_JOBS);
        if (preemptions != null) {
            Quantities.integer("--preemptions", preemptions.toString(), 0, MOST_PREEMPTIONS);
        }
        long maxBytes = maxBytes();
        dump.check(call);
        return dump.after(
                call,
                vary.run(
                        call,
                        variant -> explore(
                                variant,
                                new Limits(
                                        maxStates, maxBytes, variant.settings().allow(), jobs, preemptions))));
    }

    private long maxBytes() {
        try {
            return maxMemory == null ? Limits.DEFAULT.maxBytes() : Quantities.bytes(maxMemory);
        } catch (BadInputException refusal) {
            throw refusal.at("--max-memory");
        }
    }

    private ExploreReport explore(Call call, Limits limits) {
        Scene scene = call.scene();
        Exploration found;
        try (ProgressBar bar = new ProgressBar(call.console().err())) {
            found = Explorer.explore(
                    scene, limits, states -> bar.show(Double.NaN, () -> pace(states, bar.elapsedNanos())));
        }
        if (found.cut() == Cut.INTERRUPTED) {
            // The verdict carries the interrupt from here on.
            Thread.interrupted();
        }
        String again = preemptions == null
                ? call.again("explore")
                : call.again("explore", "--preemptions", preemptions.toString());
        Counterexample fault = found.fault();
        RecordedRun run = fault != null
                ? RecordedRun.of(scene, fault.schedule())
                : found.isProof() ? SecondOpinion.against(scene, limits.allowed()) : null;
        call.remember(run == null ? null : LastRun.of(run, again));
        return ExploreReport.of(scene, found, run == null ? null : run.result().fault(), again);
    }

    private static String pace(long states, long nanos) {
        return "exploring: " + Text.count(states, "state") + ", " + Text.number(Math.round(states * 1e9 / nanos))
                + " states/s";
    }
}
