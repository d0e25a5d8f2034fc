package dev.dagsh.shell.command.debug;

import static dev.dagsh.shell.definition.Section.DEBUG;

import dev.dagsh.shell.definition.CommandTable;

/** This group's commands, in the order that help lists them. */
public final class DebugCommands {
    private DebugCommands() {}

    public static void addTo(CommandTable table) {
        table.add(DEBUG, "step", StepCommand.class);
        table.add(DEBUG, "continue", ContinueCommand.class);
        table.add(DEBUG, "back", BackCommand.class);
        table.add(DEBUG, "break", BreakCommand.class);
        table.add(DEBUG, "park", ParkCommand.class);
        table.add(DEBUG, "release", ReleaseCommand.class);
        table.add(DEBUG, "print", PrintCommand.class);
    }
}
