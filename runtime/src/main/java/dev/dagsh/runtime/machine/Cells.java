package dev.dagsh.runtime.machine;

/** An array of shared cells. An index outside it is an {@code out-of-bounds} fault. */
public final class Cells {
    private final Memory memory;
    private final Region region;
    private final int base;
    private final int length;

    Cells(Memory memory, Region region) {
        this.memory = memory;
        this.region = region;
        base = region.base();
        length = region.length();
    }

    public int length() {
        return length;
    }

    public int address(int index) {
        if (index < 0 || index >= length) {
            throw new Fault(FaultKind.OUT_OF_BOUNDS, outside(index));
        }
        return base + index;
    }

    /** Checks an index that was worked out from the cell at {@code source}, so that a fault can name that cell. */
    public int index(long index, int source) {
        if (index < 0 || index >= length) {
            throw new Fault(FaultKind.OUT_OF_BOUNDS, outside(index), new Fault.Clue("The index came from", source));
        }
        return (int) index;
    }

    private String outside(long index) {
        return "Index " + index + " is outside " + region.name() + ", which has " + length
                + (length == 1 ? " cell." : " cells.");
    }

    public long load(int index) {
        return memory.load(address(index));
    }

    public boolean isSet(int index) {
        return load(index) != 0;
    }

    public void store(int index, long value) {
        memory.store(address(index), value);
    }

    public boolean cas(int index, long expected, long value) {
        boolean matches = load(index) == expected;
        if (matches) {
            store(index, value);
        }
        return matches;
    }

    /** Returns the new value. */
    public long add(int index, long amount) {
        long sum = glance(index) + amount;
        store(index, sum);
        return sum;
    }

    /** Returns the old value. */
    public long exchange(int index, long value) {
        long old = glance(index);
        store(index, value);
        return old;
    }

    /** Returns the old value. */
    public long setBits(int index, long bits) {
        return exchange(index, peek(index) | bits);
    }

    /** Returns the old value. */
    public long clearBits(int index, long bits) {
        return exchange(index, peek(index) & ~bits);
    }

    /** A shared read of a cell that the reader will not wait for. */
    public long glance(int index) {
        return memory.read(address(index));
    }

    /** See {@link Memory#peek}. */
    public long peek(int index) {
        return memory.peek(address(index));
    }

    /** See {@link Memory#poke}. */
    public void poke(int index, long value) {
        memory.poke(address(index), value);
    }
}
