package dev.dagsh.shell.command.explain;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.command.common.StepTable;
import dev.dagsh.shell.command.common.WhichRun;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.diagnose.explain.Cause;
import dev.dagsh.simulator.diagnose.explain.Cause.Stale;
import dev.dagsh.simulator.diagnose.explain.Why;
import dev.dagsh.simulator.run.FaultReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Show the few steps that caused the last run's fault.",
            "It walks back from the fault, through what each step read and wrote, and keeps the nearest steps. A read"
                    + " is marked stale if another actor changed the cell before the reader acted on it. It reads best"
                    + " after shrink."
        })
@Usage(
        sources = Sources.ONE,
        example = {"set runtime host", "set defect missed-wakeup", "task A", "sweep --runs 100", "why"})
final class WhyCommand implements Action {
    private static final int MOST_STEPS = 1000;

    @Option(names = "--steps", paramLabel = "N", description = "Show at most this many steps. Default: 9.")
    int steps = 9;

    @Mixin
    WhichRun which = new WhichRun();

    record Explanation(List<Cause> causes, List<String> upshot, FaultReport fault) implements Result {
        @Override
        public Object json() {
            Map<String, Object> json = new LinkedHashMap<>();
            json.put("steps", causes.stream().map(Explanation::json).toList());
            json.put("fault", fault);
            return json;
        }

        private static Map<String, @Nullable Object> json(Cause cause) {
            Map<String, @Nullable Object> step = Json.fields(cause.step());
            step.put("stale", cause.stale());
            return step;
        }

        @Override
        public void text(Text out) {
            Table table = new Table("", "", "", "").indented();
            for (Cause cause : causes) {
                table.row(
                        cause.step().step(), cause.step().actor(), cause.step().action(), details(cause));
            }
            out.table(table)
                    .add(Style.BAD, "fault: " + Spelling.of(fault.kind()))
                    .line(" at step " + fault.step());
            upshot.forEach(sentence -> out.hanging("  ", sentence));
        }

        private static String details(Cause cause) {
            List<String> stale = cause.stale().stream()
                    .collect(Collectors.groupingBy(Stale::changedAt, TreeMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .map(reads -> "reads " + reads.get(0).read()
                            + (reads.size() > 1 ? " and " + (reads.size() - 1) + " more" : "") + " (stale after step "
                            + reads.get(0).changedAt() + ")")
                    .toList();
            List<String> rest = cause.step().details().stream()
                    .filter(detail -> cause.stale().stream().noneMatch(each -> detail.equals("reads " + each.read())))
                    .toList();
            return stale.isEmpty() || rest.isEmpty()
                    ? StepTable.some(stale.isEmpty() ? rest : stale)
                    : StepTable.some(stale) + "; " + StepTable.some(rest);
        }
    }

    @Override
    public Result run(Call call) {
        Quantities.integer("--steps", Integer.toString(steps), 1, MOST_STEPS);
        Why why = Why.of(which.of(call).recorded(), steps);
        return new Explanation(why.causes(), why.upshot(), why.fault());
    }
}
