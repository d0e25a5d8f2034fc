package dev.dagsh.shell.js;

import dev.dagsh.shell.session.ScriptFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;

/** Reads what a script threw, and keeps the script's own part of the stack. */
final class Stacks {
    /** How the names of dagsh's own scripts start. */
    static final String OWN = "dagsh:";

    private static final int MOST_FRAMES = 12;
    /** The property in which an error keeps the stack of the loaded script that first threw it. */
    private static final String INNER_FRAMES = "loadedScriptStack";

    private Stacks() {}

    /** @param show writes a value readably, for a script that throws something other than an {@code Error} */
    static RuntimeException translate(PolyglotException thrown, UnaryOperator<Value> show, Imports imports) {
        if (thrown.isInterrupted() || thrown.isCancelled()) {
            return new CancellationException();
        }
        if (thrown.isHostException()) {
            if (thrown.asHostException() instanceof Error error) {
                throw error;
            }
            return thrown.asHostException() instanceof RuntimeException own ? own : thrown;
        }
        String message = String.valueOf(thrown.getMessage());
        if (thrown.isResourceExhausted() && !message.contains("stack")) {
            throw new OutOfMemoryError(message);
        }
        if (thrown.isInternalError()) {
            return thrown;
        }

        Value value = thrown.getGuestObject();
        boolean object = value != null && value.hasMembers() && !value.isNull();
        if (object && !value.hasMember("stack")) {
            message = "Uncaught " + show.apply(value).asString();
        }
        List<String> frames = object && value.hasMember(INNER_FRAMES)
                ? Arguments.texts("a frame", value.getMember(INNER_FRAMES))
                : frames(thrown, imports);
        return new ScriptFailure(imports.withShortPaths(message).stripTrailing(), frames);
    }

    private static List<String> frames(PolyglotException thrown, Imports imports) {
        List<String> frames = new ArrayList<>();
        for (PolyglotException.StackFrame frame : thrown.getPolyglotStackTrace()) {
            SourceSection section = frame.isGuestFrame() ? frame.getSourceLocation() : null;
            if (section == null || !section.isAvailable() || section.getSource().isInternal()) {
                continue;
            }
            // An imported module is named as its importer wrote it, which is no help without the importer's folder.
            Source source = section.getSource();
            String file = imports.withShortPaths(source.getPath() == null ? source.getName() : source.getPath());
            String place = file + ":" + section.getStartLine() + ":" + section.getStartColumn();
            String function = frame.getRootName();
            frames.add(function == null || function.startsWith(":") ? place : function + " (" + place + ")");
            if (frames.size() == MOST_FRAMES) {
                break;
            }
        }
        return frames;
    }
}
