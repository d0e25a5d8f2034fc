package dev.dagsh.shell.command.build;

import static dev.dagsh.shell.definition.Section.BUILD;

import dev.dagsh.shell.definition.CommandTable;

/** This group's commands, in the order that help lists them. */
public final class BuildCommands {
    private BuildCommands() {}

    public static void addTo(CommandTable table) {
        table.add(BUILD, "tensor", TensorCommand.class);
        table.add(BUILD, "task", TaskCommand.class);
        table.add(BUILD, "edit", EditCommand.class);
        table.add(BUILD, "get", GetCommand.class);
        table.add(BUILD, "put", PutCommand.class);
        table.add(BUILD, "scope begin", ScopeBeginCommand.class);
        table.add(BUILD, "scope end", ScopeEndCommand.class);
        table.add(BUILD, "next-run", NextRunCommand.class);
        table.add(BUILD, "set", SetCommand.class);
        table.add(BUILD, "load", LoadCommand.class);
        table.add(BUILD, "undo", UndoCommand.class);
        table.add(BUILD, "reset", ResetCommand.class);
        table.add(BUILD, "show", ShowCommand.class);
    }
}
