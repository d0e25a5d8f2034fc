package dev.dagsh.shell.session;

import java.util.List;

/** One kind of thing that can be a SOURCE. The first kind that accepts a source loads it. */
public interface SourceKind {
    boolean accepts(Source source);

    /**
     * Adds to the session's workspace, or replaces its content.
     *
     * @param args what followed the file's name after {@code run}
     */
    void load(Session session, Source source, List<String> args);
}
