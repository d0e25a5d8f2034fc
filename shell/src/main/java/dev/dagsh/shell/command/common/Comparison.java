package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.definition.Defines;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.LastRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Several results of one command, a row each. As JSON: {@code {"rows": [...]}}, each with its settings. */
public record Comparison(List<Line> lines) implements Result {
    public record Line(List<Row.Cell> label, Settings settings, Row result) {}

    /** Runs the variants in turn. It stops after one that was interrupted, and the first fault stays the last run. */
    public static Comparison of(List<Vary.Variant> variants, Function<Call, Row> command) {
        List<Line> lines = new ArrayList<>();
        LastRun firstFault = null;
        for (Vary.Variant variant : variants) {
            Call call = variant.call();
            Row result = command.apply(call);
            lines.add(new Line(variant.label(), call.settings(), result));
            Verdict verdict = result.verdict();
            if (firstFault != null) {
                call.remember(firstFault);
            } else if (verdict != null && !verdict.faults().isEmpty()) {
                firstFault = call.session().workspace().lastRun();
            }
            if (verdict != null && verdict.exit() == Exit.INTERRUPTED) {
                break;
            }
        }
        return new Comparison(lines);
    }

    @Override
    public Object json() {
        List<Object> rows = new ArrayList<>();
        for (Line line : lines) {
            Map<String, @Nullable Object> row = Json.fields(line.result.json());
            if (!row.containsKey("error")) {
                row.putIfAbsent("settings", line.settings.texts());
            }
            Map<String, String> defines = new LinkedHashMap<>();
            for (Row.Cell cell : line.label) {
                Optional.ofNullable(Defines.nameIn(cell.heading())).ifPresent(name -> defines.put(name, cell.value()));
            }
            if (!defines.isEmpty()) {
                row.put("defines", defines);
            }
            rows.add(row);
        }
        return Map.of("rows", rows);
    }

    @Override
    public void text(Text out) {
        Table table = new Table(cells(lines.get(0)).map(Row.Cell::heading).toList());
        lines.forEach(line -> table.row(cells(line).map(Row.Cell::value).toList()));
        out.table(table);
        lines.forEach(line -> line.result.details(out));
    }

    @Override
    public @Nullable Verdict verdict() {
        return lines.stream()
                .map(line -> line.result.verdict())
                .filter(Objects::nonNull)
                .reduce(Verdict::and)
                .orElse(null);
    }

    private static Stream<Row.Cell> cells(Line line) {
        return Stream.concat(line.label.stream(), line.result.cells().stream());
    }
}
