package dev.dagsh.runtime.machine;

/** The local that holds the task which a routine is working on. A trace shows it beside each step's name. */
public final class Subject {
    public static final int NONE = -1;

    private final Local local;

    Subject(Local local) {
        this.local = local;
    }

    /** {@link #NONE} until it is set. */
    public int get() {
        return local.get() - 1;
    }

    public void set(int task) {
        local.set(task + 1L);
    }

    /** See {@link Local#take}. */
    public int take() {
        return (int) local.take() - 1;
    }
}
