package dev.dagsh.runtime.machine;

/** An array of shared cells that each hold a constant of an enum. */
public final class States<E extends Enum<E>> {
    private final Cells cells;
    private final E[] constants;

    States(Cells cells, E[] constants) {
        this.cells = cells;
        this.constants = constants;
    }

    public E load(int index) {
        return constants[(int) cells.load(index)];
    }

    public void store(int index, E state) {
        cells.store(index, state.ordinal());
    }

    public boolean cas(int index, E expected, E state) {
        return cells.cas(index, expected.ordinal(), state.ordinal());
    }

    /** See {@link Memory#peek}. */
    public E peek(int index) {
        return constants[(int) cells.peek(index)];
    }

    public int address(int index) {
        return cells.address(index);
    }
}
