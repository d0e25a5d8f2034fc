package dev.dagsh.shell.command.inspect;

import static dev.dagsh.shell.definition.Section.INSPECT;

import dev.dagsh.shell.definition.CommandTable;

/** This group's commands, in the order that help lists them. */
public final class InspectCommands {
    private InspectCommands() {}

    public static void addTo(CommandTable table) {
        table.add(INSPECT, "edges", EdgesCommand.class);
        table.add(INSPECT, "check", CheckCommand.class);
        table.add(INSPECT, "verify", VerifyCommand.class);
        table.add(INSPECT, "analyze", AnalyzeCommand.class);
        table.add(INSPECT, "advise", AdviseCommand.class);
        table.add(INSPECT, "diff", DiffCommand.class);
        table.add(INSPECT, "size", SizeCommand.class);
        table.add(INSPECT, "save", SaveCommand.class);
        table.add(INSPECT, "split", SplitCommand.class);
    }
}
