package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Reach;
import dev.dagsh.kernel.ir.Root;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule for whether a load may be recomputed after a write. */
public enum Guard {
    /** No load may be recomputed after any write. */
    ANY_WRITE,
    /** The bare alias analysis. It misses overlaps of components, and of clamped indices. */
    ALIAS,
    /** The guard of quadrants#900. It closes two holes of the analysis, and refuses harmless kernels too. */
    EAGER,
    /** The fix of quadrants#905, made sound. */
    EXACT;

    /** Why this guard blocks the pair, as a clause about the write; null if it lets the pair pass. */
    @Nullable
    String objection(Address load, @Nullable Address write) {
        if (this == ANY_WRITE) {
            return "any write blocks the load";
        }
        if (write == null) {
            return "a write with no target blocks every load";
        }
        if (wholeNdarrayAndOtherComponent(load, write) || wholeNdarrayAndOtherComponent(write, load)) {
            return this == EAGER
                    ? "a component of a " + componentKind(load, write) + " is taken to alias an ndarray"
                    : null;
        }
        if (this != EXACT
                && load.isIn(Root.Kind.FIELD)
                && write.isIn(Root.Kind.FIELD)
                && !(load.whole() && write.whole())) {
            return "a component of a field is taken to alias every field";
        }
        if (load.root().mayBeBufferOf(write.root())) {
            return "an ndarray and its gradient may be one buffer";
        }
        if (!load.root().overlaps(write.root())) {
            return null;
        }
        if (this != ALIAS && load.root().type().clamped()) {
            return "different indices may clamp to one cell";
        }
        boolean overlap = load.root().equals(write.root())
                ? seesOverlap(load, write) && load.mayOverlap(write)
                : load.element().mayOverlap(write.element());
        return overlap ? "this may change what was loaded" : null;
    }

    /** Whether unseen code could hold a write that this guard blocks, be it to a local or a field that only that code knows. */
    boolean mayBlock(Address load, Reach reach) {
        List<Index> component = List.of(new Index(Index.UNKNOWN, 0));
        return reach.covers(load.root())
                || objection(load, new Address(Root.local(""), component, 0)) != null
                || objection(load, new Address(Root.outer(Root.Kind.FIELD, "", "", ArrayType.UNDECLARED), component, 0))
                        != null;
    }

    /** Whether the guard compares two pointers into one root at all. Where it does not, it has a hole. */
    private boolean seesOverlap(Address load, Address write) {
        if (this == EXACT || (load.whole() && write.whole())) {
            return true;
        }
        return load.whole() != write.whole() ? this == EAGER : load.isSameElement(write);
    }

    private static boolean wholeNdarrayAndOtherComponent(Address first, Address second) {
        return first.isIn(Root.Kind.NDARRAY) && first.whole() && !second.isIn(Root.Kind.NDARRAY) && !second.whole();
    }

    private static String componentKind(Address load, Address write) {
        return load.isIn(Root.Kind.LOCAL) || write.isIn(Root.Kind.LOCAL) ? "local" : "field";
    }
}
