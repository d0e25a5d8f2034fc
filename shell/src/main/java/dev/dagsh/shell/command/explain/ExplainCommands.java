package dev.dagsh.shell.command.explain;

import static dev.dagsh.shell.definition.Section.EXPLAIN;

import dev.dagsh.shell.definition.CommandTable;

/** This group's commands, in the order that help lists them. */
public final class ExplainCommands {
    private ExplainCommands() {}

    public static void addTo(CommandTable table) {
        table.add(EXPLAIN, "dump", DumpCommand.class);
        table.add(EXPLAIN, "replay", ReplayCommand.class);
        table.add(EXPLAIN, "shrink", ShrinkCommand.class);
        table.add(EXPLAIN, "why", WhyCommand.class);
        table.add(EXPLAIN, "trace", TraceCommand.class);
    }
}
