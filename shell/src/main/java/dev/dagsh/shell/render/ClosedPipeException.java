package dev.dagsh.shell.render;

/** Nobody reads standard output any more, as after {@code | head}. The program ends without a word. */
public final class ClosedPipeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ClosedPipeException(Throwable cause) {
        super("standard output is closed", cause);
    }
}
