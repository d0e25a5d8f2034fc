package dev.dagsh.runtime.machine;

import org.jspecify.annotations.Nullable;

/**
 * A named run of cells.
 *
 * @param index how a cell's place in the region reads; null for a region of one cell
 */
public record Region(
        String name,
        Kind kind,
        int base,
        int length,
        @Nullable Format index,
        Format value) {
    public enum Kind {
        /** State that actors share. */
        SHARED,
        /** Shared too, but it starts with whatever the pool left there: boot must initialise it. */
        POOLED,
        /** One actor's program counter or local, or a cell that another cell's protocol already guards. */
        PRIVATE,
        /** What checkers remember. The protocols cannot see it. */
        GHOST
    }

    /** Such as {@code next-block[P]}. */
    public String cellName(int address) {
        return index == null ? name : name + "[" + index.show(address - (long) base) + "]";
    }
}
