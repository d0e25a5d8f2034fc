package dev.dagsh.kernel.ir;

import java.util.Set;

/**
 * The most that code which is not understood may touch.
 *
 * @param given the arrays that it is handed, and the objects whose arrays it has
 * @param locals those that it may take by reference
 */
public record Reach(Extent extent, Set<Root> given, Set<Root> locals) {
    public enum Extent {
        /** A library function touches only what it is given. */
        GIVEN,
        /** A function of the user's can also name the fields of any module. */
        OUTER,
        /** Code of the kernel's own can touch any array, and print. */
        ALL
    }

    public boolean covers(Root array) {
        return extent == Extent.ALL
                || (extent == Extent.OUTER && array.isOuter())
                || given.stream().anyMatch(array::isReachableFrom);
    }
}
