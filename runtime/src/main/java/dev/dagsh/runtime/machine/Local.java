package dev.dagsh.runtime.machine;

/** A cell that only one actor reads or writes, which a search relies on. Using it is not a step. */
public final class Local {
    private final int address;
    /** The memory's own array: locals are used too often to go through the memory for it. */
    private long[] cells = {};

    Local(int address) {
        this.address = address;
    }

    int address() {
        return address;
    }

    long[] cells() {
        return cells;
    }

    void bind(long[] opened) {
        cells = opened;
    }

    public int get() {
        return (int) cells[address];
    }

    public long getLong() {
        return cells[address];
    }

    public boolean isSet() {
        return cells[address] != 0;
    }

    public void set(long value) {
        cells[address] = value;
    }

    public void set(boolean value) {
        set(value ? 1 : 0);
    }

    public void add(long amount) {
        set(getLong() + amount);
    }

    /** Counts up, and returns the value from before. */
    public int next() {
        add(1);
        return get() - 1;
    }

    /** Returns the value and forgets it, so that states which differ only in a dead local are one state. */
    public long take() {
        long value = getLong();
        set(0);
        return value;
    }
}
