package dev.dagsh.runtime.machine;

/** What a checker remembers. It is part of the run's state, but wakes nobody. */
public final class GhostCells {
    private final Memory memory;
    private final int base;

    GhostCells(Memory memory, int base) {
        this.memory = memory;
        this.base = base;
    }

    public long get(int index) {
        return memory.read(base + index);
    }

    public void set(int index, long value) {
        memory.write(base + index, value);
    }

    /** Returns the new value. */
    public long add(int index, long amount) {
        long sum = get(index) + amount;
        set(index, sum);
        return sum;
    }

    /** Adds one, and does not tell the sum. So a search need not try two of these in both orders. */
    public void tally(int index) {
        memory.tally(base + index, Long.MAX_VALUE);
    }

    /**
     * Sets a flag, and tells whether this was the first time. A search does not try two of these in both orders, so the
     * answer may only spare a check that changes nothing and that, once passed, would always pass.
     */
    public boolean isFirst(int index) {
        return memory.tally(base + index, 1);
    }

    /** See {@link Memory#peek}. */
    public long peek(int index) {
        return memory.peek(base + index);
    }

    public int address(int index) {
        return base + index;
    }
}
