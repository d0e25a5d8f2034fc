package dev.dagsh.shell.command;

import static dev.dagsh.shell.definition.Section.SHELL;

import dev.dagsh.shell.command.build.BuildCommands;
import dev.dagsh.shell.command.debug.DebugCommands;
import dev.dagsh.shell.command.explain.ExplainCommands;
import dev.dagsh.shell.command.inspect.InspectCommands;
import dev.dagsh.shell.command.map.MapCommands;
import dev.dagsh.shell.command.run.RunCommands;
import dev.dagsh.shell.definition.CommandTable;

/** The list of commands. The command line, scripts, the prompt, JavaScript, help and completion all follow from it. */
public final class Commands {
    private Commands() {}

    public static CommandTable table() {
        CommandTable table = new CommandTable();
        BuildCommands.addTo(table);
        MapCommands.addTo(table);
        RunCommands.addTo(table);
        ExplainCommands.addTo(table);
        DebugCommands.addTo(table);
        InspectCommands.addTo(table);
        table.add(SHELL, "run", RunCommand.class);
        table.add(SHELL, "help", HelpCommand.class);
        return table;
    }
}
