package dev.dagsh.shell.definition;

/** The headings under which help lists commands. */
public enum Section {
    BUILD("Build a graph"),
    MAP("Edit and query the TensorMap"),
    RUN("Run it"),
    EXPLAIN("Explain a fault"),
    /** In JavaScript these are the members of {@code debug}. */
    DEBUG("Step through a run"),
    INSPECT("Inspect graphs, captures and kernels"),
    SHELL("The shell");

    private final String title;

    Section(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
