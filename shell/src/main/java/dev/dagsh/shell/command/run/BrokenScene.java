package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.search.sweep.SweepJson;
import dev.dagsh.simulator.search.sweep.SweepRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The row of a scene that could not be loaded or run. */
record BrokenScene(SweepRow.Broken row, boolean besideBaseline) implements SweepLine {
    @Override
    public Object json() {
        return SweepJson.fields(row);
    }

    @Override
    public Verdict verdict() {
        return new Verdict(Exit.BAD_INPUT, List.of());
    }

    @Override
    public @Nullable Long failures() {
        return null;
    }

    @Override
    public void text(Text out) {
        out.add(Style.BAD, "error: ").line(row.error());
    }

    @Override
    public List<Cell> cells() {
        return SweepReport.headings(besideBaseline).stream()
                .map(heading -> new Cell(heading, heading.equals("failures") ? "error" : "-"))
                .toList();
    }
}
