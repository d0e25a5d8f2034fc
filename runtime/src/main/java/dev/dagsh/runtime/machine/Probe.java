package dev.dagsh.runtime.machine;

/** Sees each access to a shared, pooled or ghost cell, just before it happens. */
public interface Probe {
    void read(int address);

    /** Also called for a store of the value that is already there. */
    void write(int address, long before, long after);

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
            public void touch(int address) {
                first.touch(address);
                other.touch(address);
            }
        };
    }
}
