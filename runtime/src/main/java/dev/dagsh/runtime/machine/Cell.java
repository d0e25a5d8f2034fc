package dev.dagsh.runtime.machine;

/** One shared cell. */
public final class Cell {
    private final Memory memory;
    private final int address;

    Cell(Memory memory, int address) {
        this.memory = memory;
        this.address = address;
    }

    public int address() {
        return address;
    }

    public long load() {
        return memory.load(address);
    }

    public boolean isSet() {
        return load() != 0;
    }

    public void store(long value) {
        memory.store(address, value);
    }

    public boolean cas(long expected, long value) {
        boolean matches = load() == expected;
        if (matches) {
            store(value);
        }
        return matches;
    }

    /** Returns the new value. */
    public long add(long amount) {
        long sum = memory.read(address) + amount;
        store(sum);
        return sum;
    }

    /** See {@link Memory#peek}. */
    public long peek() {
        return memory.peek(address);
    }
}
