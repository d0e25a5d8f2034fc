package dev.dagsh.runtime.machine;

import dev.dagsh.runtime.input.BadInputException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All the state of a run, in one array of named cells: shared state, each actor's program counter and locals, and
 * what the checkers remember. So a run is reset, saved or hashed with no code for any one structure.
 *
 * <p>A model first takes its cells from the {@link #layout}, then calls {@link #open}.
 */
public final class Memory {
    /** The whole state between two steps. */
    public static final class Snapshot {
        private final long[] cells;
        private final long[] sleep;

        private Snapshot(long[] cells, long[] sleep) {
            this.cells = cells;
            this.sleep = sleep;
        }
    }

    private final Layout layout = new Layout(this);
    private final Sleep sleep = new Sleep();
    private final Alternatives alternatives = new Alternatives();
    private long[] cells = new long[0];
    private @Nullable Probe probe;

    public Layout layout() {
        return layout;
    }

    public Sleep sleep() {
        return sleep;
    }

    public Alternatives alternatives() {
        return alternatives;
    }

    /** Ends the layout. Every cell is zero, and every actor is awake. */
    public void open(List<? extends Actor> actors) {
        cells = new long[layout.size()];
        layout.bindLocals(cells);
        sleep.open(cells.length, actors);
    }

    public @Nullable Probe probe() {
        return probe;
    }

    public void setProbe(@Nullable Probe probe) {
        this.probe = probe;
    }

    /** A shared read: a later change to the cell wakes the reader. */
    public long load(int address) {
        sleep.watch(address);
        return read(address);
    }

    /** A shared write. Storing the value that is there already wakes nobody. */
    public void store(int address, long value) {
        long before = cells[address];
        write(address, value);
        if (before != value) {
            sleep.changed(address);
        }
    }

    /**
     * Which of its outcomes this step has, from 0 to {@code count - 1}; at most once a step. Make 0 the plain one, such
     * as the latest value: seeded runs favour it. An actor never sleeps after a step that had a choice, since another
     * alternative might have let it go on.
     */
    public int choose(int count) {
        if (count < 1 || count > Choice.MOST_ALTERNATIVES) {
            throw new BadInputException(
                    "a step may have from 1 to " + Choice.MOST_ALTERNATIVES + " outcomes, not " + count);
        }
        if (count == 1) {
            return 0;
        }
        sleep.keepAwake();
        return alternatives.choose(count);
    }

    /** A read that probes see, but that is no reason to wake. */
    long read(int address) {
        if (probe != null) {
            probe.read(address);
        }
        return cells[address];
    }

    void write(int address, long value) {
        if (probe != null) {
            probe.write(address, cells[address], value);
        }
        cells[address] = value;
    }

    /** Adds one, up to a most. Returns whether it did. */
    boolean tally(int address, long most) {
        long before = cells[address];
        long after = Math.min(before + 1, most);
        if (probe != null) {
            probe.tally(address, before, after);
        }
        cells[address] = after;
        return before != after;
    }

    /** Reads a cell that no trace should show: a value that no other actor can change now, or one for display. */
    public long peek(int address) {
        if (probe != null) {
            probe.touch(address);
        }
        return cells[address];
    }

    /** Writes a cell that no trace should show: one that another cell guards, or one that sets up a run. */
    public void poke(int address, long value) {
        if (probe != null) {
            probe.touch(address);
        }
        cells[address] = value;
    }

    /** Every cell, by address. */
    public long[] copyCells() {
        return cells.clone();
    }

    /** Overwrites every cell, for a search that keeps states of its own. Nobody wakes. */
    public void setCells(long[] values) {
        System.arraycopy(values, 0, cells, 0, cells.length);
    }

    void clear(int from, int to) {
        for (int address = from; address < to; address++) {
            cells[address] = 0;
        }
    }

    public Snapshot snapshot() {
        return new Snapshot(cells.clone(), sleep.save());
    }

    public void restore(Snapshot snapshot) {
        System.arraycopy(snapshot.cells, 0, cells, 0, cells.length);
        sleep.restore(snapshot.sleep);
    }

    /** Whether the whole state is as it was then, so that the same steps would follow. */
    public boolean matches(Snapshot snapshot) {
        return Arrays.equals(cells, snapshot.cells) && Arrays.equals(sleep.save(), snapshot.sleep);
    }
}
