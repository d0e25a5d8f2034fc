package dev.dagsh.runtime.machine;

/** Sees each access to a shared, pooled or ghost cell, just before it happens. */
public interface Probe {
    void read(int address);

    /** Also called for a store of the value that is already there. */
    void write(int address, long before, long after);

    /**
     * In place of {@link #read}, under weak memory: a load that returns an older value than the cell's.
     *
     * @param missed the value of the next store to the cell after the one that it saw
     */
    default void readOlder(int address, long value, long missed) {
        read(address);
    }

    /** In place of {@link #write}, under weak memory: a store ordered before the newest, so the cell keeps its value. */
    default void writeOlder(int address, long value) {
        touch(address);
    }

    /** In place of a read and a write: one of the changes to a checker's cell that may come in any order. */
    default void tally(int address, long before, long after) {
        read(address);
        if (before != after) {
            write(address, before, after);
        }
    }

    /** A {@link Memory#peek} or {@link Memory#poke}: no step of a trace, but the step may depend on the cell. */
    default void touch(int address) {}

    /** This probe, and then the other. */
    default Probe and(Probe other) {
        Probe first = this;
        return new Probe() {
            @Override
            public void read(int address) {
                first.read(address);
                other.read(address);
            }

            @Override
            public void write(int address, long before, long after) {
                first.write(address, before, after);
                other.write(address, before, after);
            }

            @Override
            public void readOlder(int address, long value, long missed) {
                first.readOlder(address, value, missed);
                other.readOlder(address, value, missed);
            }

            @Override
            public void writeOlder(int address, long value) {
                first.writeOlder(address, value);
                other.writeOlder(address, value);
            }

            @Override
            public void tally(int address, long before, long after) {
                first.tally(address, before, after);
                other.tally(address, before, after);
            }

            @Override
            public void touch(int address) {
                first.touch(address);
                other.touch(address);
            }
        };
    }
}
