package dev.dagsh.shell.command;

import static dev.dagsh.shell.definition.Section.BUILD;
import static dev.dagsh.shell.definition.Section.DEBUG;
import static dev.dagsh.shell.definition.Section.EXPLAIN;
import static dev.dagsh.shell.definition.Section.INSPECT;
import static dev.dagsh.shell.definition.Section.MAP;
import static dev.dagsh.shell.definition.Section.RUN;
import static dev.dagsh.shell.definition.Section.SHELL;

import dev.dagsh.shell.definition.CommandTable;

/** The list of commands. The command line, scripts, the prompt, JavaScript, help and completion all follow from it. */
public final class Commands {
    private Commands() {}

    public static CommandTable table() {
        CommandTable table = new CommandTable();

        table.add(BUILD, "tensor", TensorCommand.class);
        table.add(BUILD, "task", TaskCommand.class);
        table.add(BUILD, "edit", EditCommand.class);
        table.add(BUILD, "scope begin", ScopeBeginCommand.class);
        table.add(BUILD, "scope end", ScopeEndCommand.class);
        table.add(BUILD, "next-run", NextRunCommand.class);
        table.add(BUILD, "set", SetCommand.class);
        table.add(BUILD, "load", LoadCommand.class);
        table.add(BUILD, "undo", UndoCommand.class);
        table.add(BUILD, "reset", ResetCommand.class);

        table.add(MAP, "map insert", MapInsertCommand.class);
        table.add(MAP, "map lookup", MapLookupCommand.class);
        table.add(MAP, "map erase", MapEraseCommand.class);
        table.add(MAP, "map list", MapListCommand.class);

        table.add(RUN, "dispatch", DispatchCommand.class);
        table.add(RUN, "sweep", SweepCommand.class);
        table.add(RUN, "merge", MergeCommand.class);
        table.add(RUN, "explore", ExploreCommand.class);
        table.add(RUN, "read", ReadCommand.class);
        table.add(RUN, "expect", ExpectCommand.class);
        table.add(RUN, "defects", DefectsCommand.class);

        table.add(EXPLAIN, "dump", DumpCommand.class);
        table.add(EXPLAIN, "replay", ReplayCommand.class);
        table.add(EXPLAIN, "shrink", ShrinkCommand.class);
        table.add(EXPLAIN, "why", WhyCommand.class);
        table.add(EXPLAIN, "trace", TraceCommand.class);
        table.add(DEBUG, "step", StepCommand.class);
        table.add(DEBUG, "continue", ContinueCommand.class);
        table.add(DEBUG, "back", BackCommand.class);
        table.add(DEBUG, "break", BreakCommand.class);
        table.add(DEBUG, "park", ParkCommand.class);
        table.add(DEBUG, "release", ReleaseCommand.class);
        table.add(DEBUG, "print", PrintCommand.class);
        table.add(INSPECT, "show", ShowCommand.class);
        table.add(INSPECT, "edges", EdgesCommand.class);
        table.add(INSPECT, "check", CheckCommand.class);
        table.add(INSPECT, "verify", VerifyCommand.class);
        table.add(INSPECT, "analyze", AnalyzeCommand.class);
        table.add(INSPECT, "save", SaveCommand.class);
        table.add(INSPECT, "split", SplitCommand.class);

        table.add(SHELL, "run", RunCommand.class);
        table.add(SHELL, "help", HelpCommand.class);
        return table;
    }
}
