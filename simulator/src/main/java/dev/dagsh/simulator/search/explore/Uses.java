package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Probe;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;

/** Collects the cells that something uses, each once, in the order of first use. It serves again and again. */
final class Uses implements Probe {
    private final IntArrayList addresses = new IntArrayList();
    private final IntArrayList tallied = new IntArrayList();
    // Each collection has a number, which marks the cells that it meets. So nothing needs clearing.
    private final long[] used;
    private final long[] seen;
    private long mark;

    Uses(int cells) {
        used = new long[cells];
        seen = new long[cells];
    }

    void begin() {
        mark++;
        addresses.clear();
        tallied.clear();
    }

    int[] addresses() {
        return addresses.toIntArray();
    }

    /** The cells that were added to, and whose values were never seen. */
    IntSet tallies() {
        if (tallied.isEmpty()) {
            return IntSet.of();
        }
        return IntOpenHashSet.toSet(tallied.intStream().filter(address -> seen[address] != mark));
    }

    void addAll(int[] more) {
        for (int address : more) {
            add(address);
        }
    }

    private void add(int address) {
        if (used[address] != mark) {
            used[address] = mark;
            addresses.add(address);
        }
    }

    @Override
    public void read(int address) {
        touch(address);
    }

    @Override
    public void write(int address, long before, long after) {
        touch(address);
    }

    @Override
    public void tally(int address, long before, long after) {
        add(address);
        tallied.add(address);
    }

    @Override
    public void touch(int address) {
        add(address);
        seen[address] = mark;
    }
}
