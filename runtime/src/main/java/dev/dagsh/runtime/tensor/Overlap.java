package dev.dagsh.runtime.tensor;

/**
 * How a new view stands to an older view of the same buffer, as the real runtime judges it. Where that cannot tell
 * cheaply it answers {@link #OTHER}, and so must this, or inferred edges would not match captured ones.
 */
public enum Overlap {
    /** They share no element. */
    NONE,
    /** The new view holds every element of the old. */
    COVERED,
    /** They may share elements. */
    OTHER;

    @SuppressWarnings("ReferenceEquality") // Only a short cut: all uses of a whole tensor share one view.
    public static Overlap of(View newer, View older) {
        if (newer.isEmpty() || older.isEmpty()) {
            return NONE;
        }
        if (newer == older) {
            return newer.isBox() ? COVERED : OTHER;
        }
        if (newer.version() > older.version()) {
            return OTHER;
        }
        if (Long.compareUnsigned(newer.last(), older.offset()) < 0
                || Long.compareUnsigned(older.last(), newer.offset()) < 0) {
            return NONE;
        }
        if (!newer.sharesAxesWith(older)) {
            return OTHER;
        }
        boolean contains = true;
        for (int axis = 0; axis < newer.rank(); axis++) {
            long lead = older.corner(axis) - newer.corner(axis);
            if (lead >= newer.size(axis) || -lead >= older.size(axis)) {
                return NONE;
            }
            contains &= lead >= 0 && lead + older.size(axis) <= newer.size(axis);
        }
        return contains ? COVERED : OTHER;
    }
}
