package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.hazard.Concern;
import dev.dagsh.simulator.hazard.GraphCheck;
import dev.dagsh.simulator.hazard.waits.WaitReport;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Find the graph's own races: tasks that touch the same elements with no path between them.",
            "The status is 1 for a hazard, which inference was trusted to order; for a suspect pair, where manual and"
                    + " automatic ordering meet; for a tensor that escapes its scope; and for an edge that map edits"
                    + " have lost. Other pairs in a manual scope or on a manual-dep tensor are only unchecked.",
            "It also fails on a wait that can starve what it needs, and names the edit that cures it."
        })
@Usage(
        sources = Sources.ONE,
        example = {"tensor K --shape 16x16", "task A --in K", "task B --out K[0:8, :] --after A", "check"})
final class CheckCommand implements Action {
    @Option(
            names = "--strict",
            description = "List unchecked pairs, NO_DEP pairs and unretained tensors too, and fail on them.")
    boolean strict;

    @Option(
            names = "--fixes",
            description = "Print only edit lines that order every pair that fails the check; none implies another.")
    boolean fixes;

    @Override
    public Result run(Call call) {
        call.warnIfEmpty();
        Plan plan = GraphCheck.plan(call.graph(), call.settings());
        Settings settings = GraphCheck.withoutDefects(call.settings());
        CheckReport report = GraphCheck.ofRanks(plan, settings).stream()
                .map(found -> CheckReport.of(plan.graph(), found, strict))
                .reduce(CheckReport::and)
                .orElseThrow()
                .with(
                        WaitReport.of(plan, settings).stream()
                                .map(WaitListing::of)
                                .toList(),
                        WaitReport.blindSpot(plan, settings).orElse(null));
        if (!fixes) {
            return report;
        }
        int late = report.escapes() + (strict ? report.unretained() : 0);
        if (late > 0) {
            call.warn("these edits leave " + Text.count(late, "tensor") + " that may be freed too soon; see check");
        }
        Stream<String> ofRaces = GraphCheck.fixes(plan, settings, strict ? Concern.NO_DEP : Concern.SUSPECT).stream()
                .map(fix ->
                        CheckReport.fix(fix.producer().name(), fix.consumer().name()));
        Stream<String> ofWaits = report.waits().stream()
                .filter(wait -> strict || !wait.note())
                .flatMap(wait -> wait.fixes().stream().limit(1));
        return new WithFixes(report, Stream.concat(ofRaces, ofWaits).distinct().toList());
    }

    private record WithFixes(CheckReport report, List<String> fixes) implements Result {
        @Override
        public void text(Text out) {
            fixes.forEach(out::line);
        }

        @Override
        public Object json() {
            Map<String, @Nullable Object> fields = Json.fields(report);
            fields.put("fixes", fixes);
            return fields;
        }

        @Override
        public Verdict verdict() {
            return report.verdict();
        }
    }
}
