package dev.dagsh.shell.render;

/** The exit statuses, from the mildest to the gravest. */
public enum Exit {
    OK(0),
    INCONCLUSIVE(4),
    FOUND(1),
    SCRIPT_ERROR(3),
    BAD_INPUT(2),
    /** EX_SOFTWARE of sysexits.h: a fault in dagsh itself, and so none of the statuses that judge the input. */
    INTERNAL_ERROR(70),
    INTERRUPTED(130);

    private final int code;

    Exit(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    /** The graver of the two. */
    public Exit or(Exit other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
