package dev.dagsh.runtime.graph;

/** What a task says that it does with a view. Inference goes by this alone. */
public enum Tag {
    INPUT("in"),
    INOUT("inout"),
    /** A write. On a chip runtime it means {@link #OUTPUT_EXISTING}. */
    OUTPUT("out"),
    OUTPUT_EXISTING("out-existing"),
    NO_DEP("no-dep"),
    /** An OUTPUT that the runtime allocates. The task is the tensor's creator. */
    ALLOC("alloc");

    private final String option;

    Tag(String option) {
        this.option = option;
    }

    /** The name of the option of {@code task} that gives this tag, without its dashes. */
    public String option() {
        return option;
    }

    public boolean reads() {
        return this == INPUT || this == INOUT;
    }

    public boolean writes() {
        return this != INPUT && this != NO_DEP;
    }
}
