package dev.dagsh.runtime.machine;

import org.jspecify.annotations.Nullable;

/** The outcomes of the step that is being taken, or was taken last. Whoever runs the model says first who decides. */
public final class Alternatives {
    private @Nullable Chooser chooser;
    private int wanted;
    private int count = 1;
    private int taken;

    Alternatives() {}

    /** The next step takes this alternative, or its last if it has too few. */
    public void fix(int alternative) {
        leaveTo(null);
        wanted = alternative;
    }

    /** The next step asks the chooser, if it has a choice. */
    public void leaveTo(@Nullable Chooser decider) {
        // Comparing spares most steps the collector's write barrier.
        if (chooser != decider) {
            chooser = decider;
        }
        count = 1;
        taken = 0;
    }

    /** 1 for a step that had no choice. */
    public int count() {
        return count;
    }

    public int taken() {
        return taken;
    }

    int choose(int among) {
        if (count > 1) {
            throw new IllegalStateException("a step may choose only once");
        }
        count = among;
        taken = chooser == null ? Math.min(wanted, among - 1) : chooser.alternative(among);
        return taken;
    }
}
