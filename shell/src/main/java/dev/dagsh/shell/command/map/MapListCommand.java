package dev.dagsh.shell.command.map;

import dev.dagsh.runtime.graph.Inference;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        description = {
            "List the map's entries, oldest first.",
            "While the debugger stands in a run, it answers for that step."
        })
@Usage(
        sources = Sources.ONE,
        example = {"tensor K --shape 16x16", "task A --out K[0:8, :]", "map list"})
final class MapListCommand implements Action {
    record Entry(String tensor, String view, String task, int run) {}

    record Entries(List<Entry> entries) implements Result {
        @Override
        public void text(Text out) {
            if (entries.isEmpty()) {
                out.line("the map is empty");
                return;
            }
            Table table = new Table("run", "view", "task");
            entries.forEach(entry -> table.row(entry.run, entry.view, entry.task));
            out.table(table);
        }
    }

    @Override
    public Result run(Call call) {
        call.warnOfIdleDefects();
        DebuggedMap debugged = DebuggedMap.of(call);
        List<Inference.Entry> entries =
                debugged != null ? debugged.map().live() : call.inference().entries();
        return new Entries(entries.stream()
                .map(entry ->
                        new Entry(entry.view().tensor().name(), entry.view().toString(), entry.owner(), entry.run()))
                .toList());
    }
}
