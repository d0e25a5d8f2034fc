package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Tag;

/** How much a race matters, gravest first. A pair of tasks that race in several ways counts as the gravest. */
public enum Concern {
    /** Both tasks trusted inference to order them. */
    HAZARD,
    /** Unchecked, but a read of what the earlier task writes, where manual and automatic ordering meet. */
    SUSPECT,
    /** The user took charge of the order, and kernels often touch less than they declare. */
    UNCHECKED,
    /** A race only if a NO_DEP argument is read. */
    NO_DEP;

    /** @param trusted whether inference is relied on to order the buffer */
    static Concern of(Use earlier, Use later, boolean trusted) {
        if (earlier.tag() == Tag.NO_DEP || later.tag() == Tag.NO_DEP) {
            return NO_DEP;
        }
        if (!trusted || (earlier.manual() && later.manual())) {
            return UNCHECKED;
        }
        if (earlier.manual() == later.manual()) {
            return HAZARD;
        }
        return earlier.tag().writes() && later.tag().reads() ? SUSPECT : UNCHECKED;
    }

    public boolean isAtLeast(Concern other) {
        return compareTo(other) <= 0;
    }
}
