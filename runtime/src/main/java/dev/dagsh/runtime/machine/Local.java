package dev.dagsh.runtime.machine;

/** A cell that only one actor reads or writes, which a search relies on. Using it is not a step. */
public final class Local {
    private final Memory memory;
    private final int address;

    Local(Memory memory, int address) {
        this.memory = memory;
        this.address = address;
    }

    public int get() {
        return (int) memory.local(address);
    }

    public long getLong() {
        return memory.local(address);
    }

    public boolean isSet() {
        return memory.local(address) != 0;
    }

    public void set(long value) {
        memory.setLocal(address, value);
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
