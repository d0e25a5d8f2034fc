package dev.dagsh.shell.session;

import java.util.List;

/** An exception that a user's script did not catch. */
public final class ScriptFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<String> frames;

    /** @param frames the script's own stack, innermost first, each as {@code name (file:line:column)} */
    public ScriptFailure(String message, List<String> frames) {
        super(message);
        this.frames = List.copyOf(frames);
    }

    public List<String> frames() {
        return frames;
    }
}
