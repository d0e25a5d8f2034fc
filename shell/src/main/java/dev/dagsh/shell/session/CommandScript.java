package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.script.ScriptReader;
import dev.dagsh.shell.script.Statement;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.List;

/** Command scripts: any source that no other kind accepts. */
public final class CommandScript implements SourceKind {
    @Override
    public boolean accepts(Source source) {
        return true;
    }

    @Override
    public void load(Session session, Source source, List<String> args) {
        if (!args.isEmpty()) {
            throw new BadInputException(source.name() + " is a command script, and only JavaScript takes arguments");
        }
        run(session, source.name(), source.reader());
    }

    /**
     * Runs each statement as it is read, and stops at a bad one.
     *
     * @param name what messages call the script; empty for a line at the prompt
     */
    public static void run(Session session, String name, Reader text) {
        ScriptReader script = new ScriptReader(new BufferedReader(text), name);
        try {
            for (Statement statement = script.next(); statement != null; statement = script.next()) {
                run(session, statement);
            }
        } catch (IOException e) {
            throw new BadInputException(name + ": cannot read it: " + TextFiles.reason(e), e);
        }
    }

    private static void run(Session session, Statement statement) {
        try {
            session.run(statement.words(), statement.place());
        } catch (BadInputException e) {
            throw statement.place().isEmpty() ? e : new PlacedRefusal(statement.place(), e);
        }
    }
}
