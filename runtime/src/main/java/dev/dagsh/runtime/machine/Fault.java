package dev.dagsh.runtime.machine;

import org.jspecify.annotations.Nullable;

/** A broken promise. Throwing one ends the run at that step. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /**
     * The cell whose value led to the fault. Whoever keeps the run's history adds who last wrote it.
     *
     * @param role what the cell has to do with the fault, as the start of a sentence: "The index came from"
     */
    public record Clue(String role, int address) {}

    private final FaultKind kind;
    private final String what;
    private final transient @Nullable Clue clue;

    public Fault(FaultKind kind, String what) {
        this(kind, what, null);
    }

    public Fault(FaultKind kind, String what, @Nullable Clue clue) {
        super(what, null, false, false);
        this.kind = kind;
        this.what = what;
        this.clue = clue;
    }

    public FaultKind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return what;
    }

    public @Nullable Clue clue() {
        return clue;
    }
}
