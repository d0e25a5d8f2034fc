package dev.dagsh.shell.command.map;

import static dev.dagsh.shell.definition.Section.MAP;

import dev.dagsh.shell.definition.CommandTable;

/** This group's commands, in the order that help lists them. */
public final class MapCommands {
    private MapCommands() {}

    public static void addTo(CommandTable table) {
        table.add(MAP, "map insert", MapInsertCommand.class);
        table.add(MAP, "map lookup", MapLookupCommand.class);
        table.add(MAP, "map erase", MapEraseCommand.class);
        table.add(MAP, "map list", MapListCommand.class);
    }
}
