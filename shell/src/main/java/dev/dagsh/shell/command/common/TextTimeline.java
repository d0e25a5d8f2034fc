package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.input.Printable;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.timing.timeline.Bar;
import dev.dagsh.simulator.timing.timeline.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A timed run in a few lines: a row for each task, or in a larger graph for each of the busiest kernels. */
public final class TextTimeline {
    private static final int MOST_ROWS = 12;
    private static final int LONGEST_NAME = 20;
    private static final int FEWEST_COLUMNS = 10;
    private static final int MOST_COLUMNS = 72;
    private static final char IDLE = '.';
    private static final char GATED = '-';
    private static final char RUNNING = '#';

    private record Line(String name, List<Bar> bars) {
        double busy() {
            return bars.stream().filter(Bar::runs).mapToDouble(Bar::length).sum();
        }
    }

    private final List<Line> lines;
    private final long start;
    private final long length;

    public TextTimeline(Timeline timeline) {
        List<Bar> bars = timeline.bars().stream()
                .filter(bar -> bar.kind() != Bar.Kind.WORK)
                .sorted(Comparator.comparing((Bar bar) -> !bar.runs()).thenComparingLong(Bar::start))
                .toList();
        start = bars.stream().filter(Bar::runs).mapToLong(Bar::start).min().orElse(0);
        length = Math.max(1, bars.stream().mapToLong(Bar::end).max().orElse(0) - start);
        Map<Integer, String> kernels = new HashMap<>();
        Map<String, Line> byKernel = new LinkedHashMap<>();
        for (Bar bar : bars) {
            String kernel = kernels.computeIfAbsent(bar.task(), task -> timeline.kernel(task, MOST_ROWS));
            byKernel.computeIfAbsent(kernel, name -> new Line(name, new ArrayList<>()))
                    .bars
                    .add(bar);
        }
        if (byKernel.size() > MOST_ROWS) {
            List<Line> rest = byKernel.values().stream()
                    .sorted(Comparator.comparingDouble(Line::busy).reversed())
                    .skip(MOST_ROWS - 1)
                    .toList();
            rest.forEach(line -> byKernel.remove(line.name));
            byKernel.put(
                    "",
                    new Line(
                            "(" + Text.number(rest.size()) + " more)",
                            rest.stream().flatMap(line -> line.bars.stream()).toList()));
        }
        lines = List.copyOf(byKernel.values());
    }

    public void write(Text out) {
        if (lines.isEmpty()) {
            return;
        }
        int columns = Math.max(FEWEST_COLUMNS, Math.min(MOST_COLUMNS, out.width() - LONGEST_NAME - 5));
        Table table = new Table("", "").indented();
        boolean gated = false;
        for (Line line : lines) {
            String marks = marks(line, columns);
            gated |= marks.indexOf(GATED) >= 0;
            table.row(shortened(Printable.line(line.name)), marks);
        }
        String span = Quantities.duration(length);
        table.row("", "0" + " ".repeat(Math.max(1, columns - 1 - span.length())) + span);
        out.table(table);
        if (gated) {
            out.line(Style.FAINT, "  " + RUNNING + " running, " + GATED + " gated");
        }
    }

    private String marks(Line line, int columns) {
        char[] marks = new char[columns];
        Arrays.fill(marks, IDLE);
        for (Bar bar : line.bars) {
            int from = Math.min(columns - 1, column(bar.start(), columns));
            int to = Math.max(bar.runs() ? from + 1 : from, column(bar.end(), columns));
            for (int at = from; at < to; at++) {
                marks[at] = bar.runs() || marks[at] == RUNNING ? RUNNING : GATED;
            }
        }
        return new String(marks);
    }

    private int column(long time, int columns) {
        return (int) Math.round((double) Math.max(0, time - start) / length * columns);
    }

    private static String shortened(String name) {
        return name.codePointCount(0, name.length()) <= LONGEST_NAME
                ? name
                : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME - 2)) + "..";
    }
}
