package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.shell.command.common.WhyReport;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.report.Chart;
import dev.dagsh.shell.report.Packed;
import dev.dagsh.shell.report.Page;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.diagnose.dump.Dump;
import dev.dagsh.simulator.diagnose.dump.DumpWriter;
import dev.dagsh.simulator.diagnose.explain.Cause;
import dev.dagsh.simulator.diagnose.explain.Why;
import dev.dagsh.simulator.format.files.Element;
import dev.dagsh.simulator.format.files.JsonWriter;
import dev.dagsh.simulator.format.files.WholeFile;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.FaultReport.Involved;
import dev.dagsh.simulator.run.replay.StepLine;
import dev.dagsh.simulator.timing.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report of one run, step by step: nearly always of its fault. */
final class RunPage {
    private static final int MOST_ROWS = 200;
    private static final int MOST_PLAIN_DUMP = 1_000_000;
    private static final int MOST_PACKED_DUMP = 4_000_000;

    private final LastRun run;
    private final @Nullable FaultReport fault;
    private final Page page;
    private final List<Chart.Mark> marks = new ArrayList<>();

    private RunPage(LastRun run, String source) {
        this.run = run;
        fault = run.result().fault();
        Long seed = run.result().seed();
        String outcome = fault == null
                ? Spelling.of(run.result().status()) + " after "
                        + Text.count(run.result().steps(), "step")
                : Spelling.of(fault.kind()) + " at step " + Text.number(fault.step());
        page = new Page(
                outcome + (seed == null ? "" : " (seed " + seed + ")"), GraphPage.subtitle(source, run.scene()));
    }

    static Page of(LastRun run, String source) {
        RunPage report = new RunPage(run, source);
        if (report.fault != null) {
            report.fault(report.fault);
        }
        report.timeline();
        report.again();
        return report.page;
    }

    private void fault(FaultReport found) {
        page.section("fault", "What happened").add("pre", found.message()).with("class", "fault");
        WhyReport report = WhyReport.of(run.recorded(), Why.USUAL_STEPS);
        Element section = page.section("why", "Why");
        List<Cause> causes = report.why().causes();
        List<Element> rows = Page.table(
                section,
                List.of("step", "actor", "does", "with this effect"),
                causes.stream()
                        .map(cause -> List.of(
                                Long.toString(cause.step().step()),
                                cause.step().actor(),
                                cause.step().action(),
                                WhyReport.details(cause)))
                        .toList());
        for (int i = 0; i < rows.size(); i++) {
            StepLine step = causes.get(i).step();
            String kind = report.why().markedSteps().contains(step.step())
                    ? "turning"
                    : step.step() == found.step() ? "fault" : "why";
            rows.get(i).with("class", kind).with("data-step", step.step());
            marks.add(new Chart.Mark(step.step(), step.actor(), kind));
        }
        if (marks.stream().noneMatch(mark -> mark.step() == found.step())) {
            marks.add(new Chart.Mark(found.step(), found.actor(), "fault"));
        }
        section.add("p", report.finding())
                .with("class", report.why().markedSteps().isEmpty() ? "quiet" : "turning");
        report.remarks().stream()
                .filter(remark -> !found.message().contains(remark))
                .forEach(remark -> Page.note(section, remark));
    }

    private void timeline() {
        Timeline timeline = Timeline.of(run.recorded());
        Chart chart = new Chart(timeline.model(), marks);
        chart.add("", timeline);
        chart.drawIn(page.section("timeline", "Timeline"));
    }

    private void again() {
        Element section = page.section("again", "See it again");
        // A command for the sender's own workspace or dump is of no use to the reader.
        if (run.again().startsWith("dagsh ") && !run.again().startsWith("dagsh replay ")) {
            section.add("pre", run.again()).with("class", "command");
        }
        try {
            Dump dump = run.dump();
            offer(section, dump);
            state(dump.state());
        } catch (BadInputException tooLarge) {
            Page.note(section, "There is no dump: " + tooLarge.getMessage() + ".");
        }
    }

    private static void offer(Element section, Dump dump) {
        WholeFile.Content content = out -> JsonWriter.write(out, json -> DumpWriter.write(json, dump));
        String text = content.text();
        boolean plain = text.length() <= MOST_PLAIN_DUMP;
        String packed = plain ? Packed.plain(text) : Packed.gzipped(text);
        if (packed.length() > MOST_PACKED_DUMP) {
            Page.note(
                    section,
                    "Its dump is too large for this page. dump --output FILE writes it, and shrink makes it smaller.");
            return;
        }
        Page.note(
                section, "The dump holds all that the run needs" + (dump.script() == null ? ":" : ", its script too:"));
        section.add("pre", (plain ? "" : "gunzip dump.json.gz; ") + "dagsh replay dump.json")
                .with("class", "command");
        section.add("a", "Download the dump")
                .with("class", "button")
                .with("download", plain ? "dump.json" : "dump.json.gz")
                .with("href", "data:application/" + (plain ? "json" : "gzip") + ";base64," + packed);
    }

    private void state(List<Table> state) {
        Element section =
                page.section("state", "The state where it stopped").add("div").with("class", "tables");
        Involved involved = fault == null ? Involved.NOTHING : fault.involves();
        Set<String> named = Stream.of(involved.tasks(), involved.actors(), involved.cells())
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        Predicate<List<String>> isNamed = row -> named.contains(row.get(0));
        for (Table table : state.stream().filter(each -> !each.rows().isEmpty()).toList()) {
            List<List<String>> rows = table.rows().stream()
                    .sorted(Comparator.comparing(isNamed.negate()::test))
                    .limit(MOST_ROWS)
                    .toList();
            Element details =
                    rows.size() <= MOST_ROWS / 10 ? section.add("details").with("open", "") : section.add("details");
            details.add(
                    "summary",
                    table.title() + " (" + (rows.size() < table.rows().size() ? rows.size() + " of " : "")
                            + Text.number(table.rows().size()) + ")");
            List<Element> drawn = Page.table(details, table.columns(), rows);
            IntStream.range(0, rows.size())
                    .filter(i -> isNamed.test(rows.get(i)))
                    .forEach(i -> drawn.get(i).with("class", "named"));
        }
    }
}
