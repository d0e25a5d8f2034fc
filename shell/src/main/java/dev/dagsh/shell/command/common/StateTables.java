package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.machine.Table;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.run.replay.Mentions;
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

    private final String fault;
    private final boolean all;

    public StateTables(String fault, boolean all) {
        this.fault = fault;
        this.all = all;
    }

    public void write(Text out, List<Table> state) {
        for (Table table : state) {
            if (table.rows().isEmpty()) {
                continue;
            }
            BitSet shown = choose(table.rows());
            var rows = new dev.dagsh.shell.render.Table(table.columns()).indented();
            shown.stream().forEach(row -> rows.row(table.rows().get(row)));
            out.line().line(Style.STRONG, table.title()).table(rows);
            if (shown.cardinality() < table.rows().size()) {
                out.line(Style.FAINT, "  ... " + rest(table, shown) + "; --all shows them");
            }
        }
    }

    private BitSet choose(List<List<String>> rows) {
        BitSet shown = new BitSet();
        if (all || rows.size() <= MOST_ROWS + 1) {
            shown.set(0, rows.size());
            return shown;
        }
        Map<String, Integer> alike = new HashMap<>();
        rows.forEach(row -> alike.merge(kind(row), 1, Integer::sum));
        int[] rank = rows.stream()
                .mapToInt(row -> Mentions.has(fault, row.get(0))
                        ? -1
                        : row.stream().anyMatch(this::isNamed) ? 0 : alike.getOrDefault(kind(row), 1))
                .toArray();
        IntStream.range(0, rows.size())
                .boxed()
                .sorted(Comparator.comparingInt(row -> rank[row]))
                .limit(MOST_ROWS)
                .forEach(shown::set);
        return shown;
    }

    /** A number or a plain word, such as {@code running}, stands in a fault's sentences by chance. */
    private boolean isNamed(String value) {
        return Mentions.has(fault, value) && !value.matches("[a-z ]*|\\d*");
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
