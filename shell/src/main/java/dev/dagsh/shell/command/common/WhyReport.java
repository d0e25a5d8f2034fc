package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.diagnose.catalogue.SwitchedOn;
import dev.dagsh.simulator.diagnose.explain.Cause;
import dev.dagsh.simulator.diagnose.explain.FirstDifference;
import dev.dagsh.simulator.diagnose.explain.TurningPoint;
import dev.dagsh.simulator.diagnose.explain.TurningPoint.Way;
import dev.dagsh.simulator.diagnose.explain.Why;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.StepLine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An explanation as people and scripts read it. */
public record WhyReport(Why why, Settings settings) implements Result {
    private static final String MARK = "*";

    private record Difference(long step, @Nullable StepLine instead) {}

    public static WhyReport of(RecordedRun run, int steps) {
        return new WhyReport(
                Why.of(run, steps, SwitchedOn.repaired(run.scene())),
                run.scene().settings());
    }

    @Override
    public Object json() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("steps", why.causes().stream().map(WhyReport::json).toList());
        json.put("fault", why.fault());
        json.put("turningPoint", why.turning().point());
        FirstDifference difference = why.firstDifference();
        json.put(
                "firstDifference",
                difference == null ? null : new Difference(difference.taken().step(), difference.instead()));
        return json;
    }

    private static Map<String, @Nullable Object> json(Cause cause) {
        Map<String, @Nullable Object> step = Json.fields(cause.step());
        step.put("stale", cause.stale());
        step.put("unwritten", cause.unwritten());
        return step;
    }

    @Override
    public void text(Text out) {
        Table table = new Table("", "", "", "", "");
        for (Cause cause : why.causes()) {
            StepLine step = cause.step();
            table.row(
                    why.markedSteps().contains(step.step()) ? MARK : " ",
                    step.step(),
                    step.actor(),
                    step.action(),
                    details(cause));
        }
        out.table(table);
        out.hanging(why.markedSteps().isEmpty() ? "" : MARK + " ", finding());
        out.add(Style.BAD, "fault: " + Spelling.of(why.fault().kind()))
                .line(" at step " + why.fault().step());
        remarks().forEach(sentence -> out.hanging("  ", sentence));
    }

    /** What the marked steps are, or why there are none. */
    public String finding() {
        TurningPoint point = why.turning().point();
        Way way = why.turning().way();
        if (point != null) {
            String share = percent(point.share());
            String swapped = percent(point.swapped());
            return "turning point: "
                    + switch (way) {
                        case VISIBILITY ->
                            "the fault follows in " + share + " of runs if the second misses the first; if not, in "
                                    + swapped;
                        case ORDER_UNPREEMPTED ->
                            "with nobody preempted after it, the fault follows from this order in " + share
                                    + " of runs; swapped, in " + swapped;
                        default -> "the fault follows from this order in " + share + " of runs; swapped, in " + swapped;
                    };
        }
        FirstDifference difference = why.firstDifference();
        String none = way != Way.NOT_TRIED ? "no turning point" : "too long to seek a turning point (shrink it)";
        if (difference != null) {
            return none + "; this is the first step that differs with no defect on, where " + difference.contrast();
        }
        return way != Way.NOT_TRIED ? none + ": no single race was found to decide it" : none;
    }

    /** The sentences that follow the fault's name. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>(why.upshot());
        if (settings.sanitize() == Settings.Sanitize.OFF
                && why.causes().stream().anyMatch(cause -> !cause.unwritten().isEmpty())) {
            remarks.add("--sanitize memory stops any run at its first read of a cell that it never wrote.");
        }
        return remarks;
    }

    /** What a step did, its doubtful reads first. */
    public static String details(Cause cause) {
        List<String> doubtful = new ArrayList<>();
        cause.unwritten().forEach(read -> doubtful.add("reads " + read + " (never written in this run)"));
        cause.stale().stream()
                .collect(Collectors.groupingBy(Cause.Stale::changedAt, TreeMap::new, Collectors.toList()))
                .forEach((changedAt, reads) -> doubtful.add("reads "
                        + reads.get(0).read() + (reads.size() > 1 ? " and " + (reads.size() - 1) + " more" : "")
                        + " (stale after step " + changedAt + ")"));
        StepLine step = cause.step();
        List<String> reads = new ArrayList<>(step.reads());
        reads.removeAll(cause.unwritten());
        cause.stale().forEach(stale -> reads.remove(stale.read()));
        List<String> rest =
                new StepLine(step.step(), step.actor(), step.action(), step.events(), reads, step.writes()).details();
        return Stream.of(doubtful, rest)
                .filter(part -> !part.isEmpty())
                .map(StepTable::some)
                .collect(Collectors.joining("; "));
    }

    private static String percent(double share) {
        return Math.round(100 * share) + "%";
    }
}
