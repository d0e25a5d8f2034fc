package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Memory;
import java.util.Arrays;

/** The shared cells that a step changed. They can be made again, and unmade. */
final class Changes {
    /** What they do to the fingerprint of a state. */
    final Fingerprint difference = new Fingerprint();
    /** See {@link #maskOf}. */
    final long mask;

    final int[] addresses;
    final long[] before;
    private final long[] after;

    /** Those among the cells used that the memory no longer has as they were. */
    Changes(int[] used, long[] was, Memory is) {
        int[] changed = new int[used.length];
        int count = 0;
        for (int address : used) {
            if (was[address] != is.peek(address)) {
                changed[count++] = address;
            }
        }
        addresses = Arrays.copyOf(changed, count);
        before = new long[count];
        after = new long[count];
        for (int i = 0; i < count; i++) {
            before[i] = was[addresses[i]];
            after[i] = is.peek(addresses[i]);
            difference.remove(addresses[i], before[i]);
            difference.add(addresses[i], after[i]);
        }
        mask = maskOf(addresses);
    }

    /** A bit for each address. If two masks have no bit in common, their addresses have none. */
    static long maskOf(int[] addresses) {
        long mask = 0;
        for (int address : addresses) {
            mask |= 1L << address;
        }
        return mask;
    }

    boolean isEmpty() {
        return addresses.length == 0;
    }

    boolean sameAs(Changes other) {
        return Arrays.equals(addresses, other.addresses) && Arrays.equals(after, other.after);
    }

    void make(long[] cells) {
        for (int i = 0; i < addresses.length; i++) {
            cells[addresses[i]] = after[i];
        }
    }

    void unmake(long[] cells) {
        for (int i = 0; i < addresses.length; i++) {
            cells[addresses[i]] = before[i];
        }
    }
}
