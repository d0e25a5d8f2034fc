package dev.dagsh.benchmarks.measure;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The output, as Markdown that also reads well in a terminal. */
public final class Report {
    private final PrintStream out;
    private final boolean judges;
    private final List<List<String>> table = new ArrayList<>();
    private int met;
    private int missed;

    public Report(PrintStream out, boolean judges) {
        this.out = out;
        this.judges = judges;
    }

    public void heading(String text) {
        paragraph("### " + text);
    }

    public void paragraph(String text) {
        endTable();
        out.println(text + "\n");
    }

    /** Starts a table. Each row ends in a figure, which has the last of these columns, and its target. */
    public void table(String... columns) {
        endTable();
        table.add(join(columns, "Target", "Result"));
    }

    public void row(Figure.Judged judged, Object... before) {
        met += judged.met() ? 1 : 0;
        missed += judged.met() ? 0 : 1;
        String result = !judges ? "" : judged.met() ? "met" : "missed";
        table.add(join(before, judged.figure().toString(), judged.target(), result));
    }

    /** A row that has no target. */
    public void row(Figure figure, Object... before) {
        table.add(join(before, figure.toString(), "", ""));
    }

    public void endTable() {
        if (table.size() > 1) {
            int[] widths = IntStream.range(0, table.get(0).size())
                    .map(column -> table.stream()
                            .mapToInt(row -> row.get(column).length())
                            .reduce(3, Math::max))
                    .toArray();
            table.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
            table.forEach(row -> out.println(line(row, widths)));
            out.println();
        }
        table.clear();
    }

    public void summary() {
        out.println(
                judges
                        ? "Targets met: " + met + " of " + (met + missed) + "."
                        : "A quick run shows that the pairs work. Its figures are too rough to judge.");
    }

    public boolean anyMissed() {
        return judges && missed > 0;
    }

    private static String line(List<String> row, int[] widths) {
        return IntStream.range(0, widths.length)
                .mapToObj(column -> row.get(column)
                        + " ".repeat(widths[column] - row.get(column).length()))
                .collect(Collectors.joining(" | ", "| ", " |"));
    }

    private static List<String> join(Object[] first, String... last) {
        List<String> cells = new ArrayList<>();
        Arrays.stream(first).map(Object::toString).forEach(cells::add);
        cells.addAll(List.of(last));
        return cells;
    }
}
