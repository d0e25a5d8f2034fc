package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.machine.Table;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.run.FaultReport.Involved;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a model's state. Of a long table it keeps the rows that a fault names, then the unusual ones. */
public final class StateTables {
    private static final int MOST_ROWS = 10;
    private static final int MOST_KINDS_COUNTED = 6;

    private final Involved involved;
    private final boolean all;

    public StateTables(Involved involved, boolean all) {
        this.involved = involved;
        this.all = all;
    }

    public void write(Text out, List<Table> state) {
        for (Table table : state) {
            if (table.rows().isEmpty()) {
                continue;
            }
            BitSet shown = choose(table);
            var rows = new dev.dagsh.shell.render.Table(table.columns()).indented();
            shown.stream().forEach(row -> rows.row(table.rows().get(row)));
            out.line().line(Style.STRONG, table.title()).table(rows);
            if (shown.cardinality() < table.rows().size()) {
                out.line(Style.FAINT, "  ... " + rest(table, shown) + "; --all shows them");
            }
        }
    }

    private BitSet choose(Table table) {
        List<List<String>> rows = table.rows();
        BitSet shown = new BitSet();
        if (all || rows.size() <= MOST_ROWS + 1) {
            shown.set(0, rows.size());
            return shown;
        }
        Map<String, Integer> alike = new HashMap<>();
        rows.forEach(row -> alike.merge(kind(row), 1, Integer::sum));
        int[] rank = rows.stream()
                .mapToInt(row -> IntStream.range(0, row.size())
                        .filter(column ->
                                involvedUnder(table.columns().get(column)).contains(row.get(column)))
                        .map(column -> column == 0 ? -1 : 0)
                        .findFirst()
                        .orElseGet(() -> alike.getOrDefault(kind(row), 1)))
                .toArray();
        IntStream.range(0, rows.size())
                .boxed()
                .sorted(Comparator.comparingInt(row -> rank[row]))
                .limit(MOST_ROWS)
                .forEach(shown::set);
        return shown;
    }

    private List<String> involvedUnder(String heading) {
        return switch (heading) {
            case "task", "producer", "oldest", "running", "pending" -> involved.tasks();
            case "actor", "core", "worker" -> involved.actors();
            case "cell" -> involved.cells();
            default -> List.of();
        };
    }

    private static String rest(Table table, BitSet shown) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (int row = shown.nextClearBit(0); row < table.rows().size(); row = shown.nextClearBit(row + 1)) {
            counts.merge(kind(table.rows().get(row)), 1, Integer::sum);
        }
        String more = Text.number((long) table.rows().size() - shown.cardinality()) + " more";
        if (counts.size() > MOST_KINDS_COUNTED || counts.containsKey("")) {
            return more;
        }
        return counts.entrySet().stream()
                .map(count -> Text.number(count.getValue()) + " " + count.getKey())
                .collect(Collectors.joining(", ", more + " (", ")"));
    }

    /** A table's first column names a thing, and its second says most about it. */
    private static String kind(List<String> row) {
        return row.size() > 1 ? row.get(1) : "";
    }
}
