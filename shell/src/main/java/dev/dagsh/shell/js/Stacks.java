package dev.dagsh.shell.js;

import dev.dagsh.shell.session.ScriptFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.SourceSection;

/** Reads what a script threw, and keeps the script's own part of the stack. */
final class Stacks {
    /** How the names of dagsh's own scripts start. */
    static final String OWN = "dagsh:";

    private static final int MOST_FRAMES = 12;

    private Stacks() {}

    static RuntimeException translate(PolyglotException thrown) {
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
        String here = Path.of("").toAbsolutePath() + "/";
        return new ScriptFailure(message.replace(here, "").stripTrailing(), frames(thrown, here));
    }

    private static List<String> frames(PolyglotException thrown, String here) {
        List<String> frames = new ArrayList<>();
        for (PolyglotException.StackFrame frame : thrown.getPolyglotStackTrace()) {
            SourceSection section = frame.isGuestFrame() ? frame.getSourceLocation() : null;
            if (section == null || !section.isAvailable() || section.getSource().isInternal()) {
                continue;
            }
            String file = section.getSource().getName().replace(here, "");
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
