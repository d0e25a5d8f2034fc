package dev.dagsh.shell.command.common;

import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.run.replay.StepLine;
import java.util.List;

/** Writes steps one under another: the number, the actor, the action and what came of it. */
public final class StepTable {
    private static final int MOST_DETAILS = 3;

    private StepTable() {}

    public static void write(Text out, List<StepLine> steps, boolean inFull) {
        Table table = new Table("", "", "", "").indented();
        for (StepLine step : steps) {
            table.row(
                    step.step(),
                    step.actor(),
                    step.action(),
                    inFull ? String.join("; ", step.details()) : some(step.gist()));
        }
        out.table(table);
    }

    /** The first few, and how many more there are. */
    public static String some(List<String> details) {
        if (details.size() <= MOST_DETAILS) {
            return String.join("; ", details);
        }
        return String.join("; ", details.subList(0, MOST_DETAILS - 1)) + "; and " + (details.size() - MOST_DETAILS + 1)
                + " more";
    }
}
