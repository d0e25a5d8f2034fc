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
    public record Clue(Phrase role, int address) {
        public Clue(String role, int address) {
            this(Phrase.of(role), address);
        }
    }

    private final FaultKind kind;
    private final transient Phrase what;
    private final transient @Nullable Clue clue;

    /** For a fault that names no task, actor or cell. */
    public Fault(FaultKind kind, String what) {
        this(kind, Phrase.of(what));
    }

    /** For a fault whose clue is all that it names. */
    public Fault(FaultKind kind, String what, @Nullable Clue clue) {
        this(kind, Phrase.of(what), clue);
    }

    public Fault(FaultKind kind, Phrase what) {
        this(kind, what, null);
    }

    public Fault(FaultKind kind, Phrase what, @Nullable Clue clue) {
        super(null, null, false, false);
        this.kind = kind;
        this.what = what;
        this.clue = clue;
    }

    public FaultKind kind() {
        return kind;
    }

    /** What happened, with the tasks, actors and cells that it happened to. */
    public Phrase what() {
        return what;
    }

    @Override
    public String getMessage() {
        return what.toString();
    }

    public @Nullable Clue clue() {
        return clue;
    }
}
