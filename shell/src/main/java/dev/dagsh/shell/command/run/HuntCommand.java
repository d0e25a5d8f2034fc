package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.ProgressBar;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.diagnose.hunt.Hunt;
import dev.dagsh.simulator.diagnose.hunt.Suspect;
import dev.dagsh.simulator.diagnose.hunt.Symptom;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Find which known bugs give a symptom on this scene.",
            "It sweeps the scene with no defect, and then with each defect of its runtime: as given, and with one hostile"
                    + " setting at a time. The first suspect's run becomes the last run. Ctrl-C prints the suspects so far."
        })
@Usage(
        sources = Sources.ONE,
        example = {"set clusters 2", "task A", "hunt --symptom crash --runs 200"})
final class HuntCommand implements Action {
    private static final long MOST_RUNS = 1_000_000_000;

    @Option(
            names = "--symptom",
            paramLabel = "SYMPTOM",
            description = "What you saw: crash, hang or wrong-value. Default: any.")
    @Nullable
    Symptom symptom;

    @Option(names = "--runs", paramLabel = "N", description = "How many seeds each sweep takes. Default: 1000.")
    long runs = 1000;

    @Override
    public Result run(Call call) {
        Quantities.integer("--runs", Long.toString(runs), 1, MOST_RUNS);
        if (!(call.with(Setting.DEFECT, "none").scene() instanceof GraphScene scene)) {
            throw new BadInputException(
                    "hunt tries the runtimes' known bugs, and a protocol has none; use sweep or explore");
        }
        Hunt.Findings found;
        try (ProgressBar bar = new ProgressBar(call.console().err())) {
            found = new Hunt(
                            scene,
                            symptom,
                            runs,
                            (done, sweeping) -> bar.show(done, () -> "hunting: " + sweeping.inWords(scene.settings())))
                    .run();
        }
        List<HuntReport.Lead> leads = found.suspects().stream()
                .map(suspect -> new HuntReport.Lead(suspect, again(call, suspect)))
                .toList();
        call.remember(leads.isEmpty() ? null : runOf(leads.get(0), scene));
        return new HuntReport(found, leads, symptom, runs);
    }

    private static String again(Call call, Suspect suspect) {
        Call changed = call;
        for (Map.Entry<String, String> change :
                suspect.settings().changedFrom(call.settings()).entrySet()) {
            changed = changed.with(Setting.named(change.getKey()), change.getValue());
        }
        return changed.again("dispatch", "--seed", Long.toString(suspect.seed()));
    }

    private static LastRun runOf(HuntReport.Lead lead, GraphScene given) {
        GraphScene scene = given.with(lead.suspect().settings());
        return new LastRun(scene, new Runner(scene).seeded(lead.suspect().seed()), lead.again());
    }
}
