package dev.dagsh.shell.command.run;

import static dev.dagsh.shell.definition.Section.RUN;

import dev.dagsh.shell.definition.CommandTable;

/** This group's commands, in the order that help lists them. */
public final class RunCommands {
    private RunCommands() {}

    public static void addTo(CommandTable table) {
        table.add(RUN, "dispatch", DispatchCommand.class);
        table.add(RUN, "sweep", SweepCommand.class);
        table.add(RUN, "merge", MergeCommand.class);
        table.add(RUN, "explore", ExploreCommand.class);
        table.add(RUN, "hunt", HuntCommand.class);
        table.add(RUN, "read", ReadCommand.class);
        table.add(RUN, "expect", ExpectCommand.class);
        table.add(RUN, "defects", DefectsCommand.class);
    }
}
