package dev.dagsh.runtime.input;

/** Input that dagsh refuses. The message is one line: the cause and, where known, the likely fix. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The same refusal, led by the place that it is about, such as {@code scene.dagsh:3}. */
    public BadInputException at(String place) {
        return new BadInputException(place + ": " + getMessage(), this);
    }
}
