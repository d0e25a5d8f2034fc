package dev.dagsh.shell.session;

/** A script called {@code exit}. */
public final class ExitRequest extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    public ExitRequest(int status) {
        super("exit " + status);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
