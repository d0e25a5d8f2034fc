package dev.dagsh.shell.command.debug;

import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.shell.command.common.StateTables;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.run.FaultReport.Involved;
import dev.dagsh.simulator.run.replay.Names;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Show a cell's value where the debugger stands, or the whole state.",
            "As the debugger's first command, it looks at the end of the last run."
        })
@Usage(example = {"task A --blocks 4", "step 30", "print next-block[A]", "print"})
final class PrintCommand implements Action {
    private static final int MOST_CELLS = 16;

    @Parameters(
            arity = "0..1",
            paramLabel = "CELL",
            description = "A cell such as state[A], a region such as state, or a prefix such as drain or sched0.")
    @Nullable
    String cell;

    @Option(names = "--all", description = "Show every cell, or every row of a long table.")
    boolean all;

    /** @param shown of many cells, the text has only the first few that are not zero */
    record Values(Map<String, String> cells, @TextOnly List<String> shown) implements Result {
        @Override
        public void text(Text out) {
            shown.forEach(name -> out.line(name + " = " + cells.get(name)));
            if (shown.size() < cells.size()) {
                out.line(
                        Style.FAINT,
                        "... " + Text.count(cells.size() - shown.size(), "more cell") + "; --all shows them");
            }
        }
    }

    record State(
            List<Table> state,
            @TextOnly long step,
            @TextOnly boolean all) implements Result {
        @Override
        public void text(Text out) {
            out.line(step == 0 ? "at the start" : "after step " + step);
            new StateTables(Involved.NOTHING, all).write(out, state);
        }
    }

    @Override
    public Result run(Call call) {
        String name = cell;
        return Debugging.fromEnd(
                call,
                debugger -> name == null
                        ? new State(debugger.state(), debugger.run().result().steps(), all)
                        : values(debugger.model().memory(), new Names(debugger.model()).cells(name)));
    }

    private Values values(Memory memory, BitSet addresses) {
        Layout layout = memory.layout();
        Map<String, String> cells = new LinkedHashMap<>();
        addresses.stream().forEach(at -> cells.put(layout.nameOf(at), layout.show(at, memory.peek(at))));
        if (all || cells.size() <= MOST_CELLS) {
            return new Values(cells, List.copyOf(cells.keySet()));
        }
        return new Values(
                cells,
                addresses.stream()
                        .filter(at -> memory.peek(at) != 0)
                        .limit(MOST_CELLS)
                        .mapToObj(layout::nameOf)
                        .toList());
    }
}
