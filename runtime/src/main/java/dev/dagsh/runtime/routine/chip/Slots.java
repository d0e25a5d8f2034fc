package dev.dagsh.runtime.routine.chip;

import static dev.dagsh.runtime.routine.chip.Cores.LANES;

import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.routine.program.RunContext;

/**
 * One scheduler's record of its own cores: which are busy, and which of those have a free pending slot. A
 * <i>position</i> numbers those cores, cluster by cluster.
 */
final class Slots {
    static final int NONE = -1;

    /** A scheduler has at least one word, and seldom more, so the busiest methods take the first outside their loops. */
    private static final int PER_WORD = 63;

    private static final long FIRST_LANES = 0x1249_2492_4924_9249L;

    private final Cores cores;
    private final boolean usesPending;
    private final int[] coreAt;
    private final long[] owned;
    /** Shared, since peers look for idle cores. */
    private final Cells busy;

    private final Cells spare;

    Slots(RunContext run, Cores cores, int scheduler) {
        this.cores = cores;
        usesPending = run.settings().pendingSlots();
        int schedulers = run.settings().schedulers();
        int clusters = (run.settings().clusters() - scheduler + schedulers - 1) / schedulers;
        coreAt = new int[LANES * clusters];
        owned = new long[(coreAt.length + PER_WORD - 1) / PER_WORD];
        for (int position = 0; position < coreAt.length; position++) {
            coreAt[position] = LANES * (scheduler + position / LANES * schedulers) + position % LANES;
            owned[position / PER_WORD] |= bit(position);
        }
        Format word = index -> "sched" + scheduler + (owned.length > 1 ? "." + index : "");
        Format count = bits -> Long.bitCount(bits) + " of " + Math.min(coreAt.length, PER_WORD);
        busy = run.layout().cells("busy-cores", owned.length, word, count);
        spare = run.layout().cells("free-pending-slots", Region.Kind.PRIVATE, owned.length, word, count);
    }

    int size() {
        return coreAt.length;
    }

    int coreAt(int position) {
        return coreAt[position];
    }

    /** How many blocks with those needs fit. A core offers one place at a time. */
    int room(int needs, boolean withPending) {
        int room = Long.bitCount(fitting(needs, free(0, withPending)));
        for (int word = 1; word < owned.length; word++) {
            room += Long.bitCount(fitting(needs, free(word, withPending)));
        }
        return room;
    }

    /** The most for any of those needs. */
    int room(int[] shapes, boolean withPending) {
        if (shapes.length == 1) {
            return room(shapes[0], withPending);
        }
        int most = 0;
        for (int needs : shapes) {
            most = Math.max(most, room(needs, withPending));
        }
        return most;
    }

    /** The room as a shared read, for a drain's coordinator. */
    int roomSeenByPeer(int needs, boolean withPending) {
        for (int word = 0; word < owned.length; word++) {
            busy.glance(word);
        }
        return room(needs, withPending);
    }

    boolean hasFreeSlot() {
        for (int word = 0; word < owned.length; word++) {
            if (free(word, true) != 0) {
                return true;
            }
        }
        return false;
    }

    /** A shared read, for a peer. */
    boolean hasIdle(int needs) {
        for (int word = 0; word < owned.length; word++) {
            if (fitting(needs, owned[word] & ~busy.load(word)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Where the next block goes, idle cores first: an AIV's position, or that of its cluster's first core. */
    int choose(int needs, boolean withPending) {
        int position = first(needs, false);
        if (position == NONE && withPending) {
            position = first(needs, true);
        }
        if (position == NONE) {
            throw new Fault(
                    FaultKind.OUT_OF_BOUNDS,
                    "No core has room for the block, so its token goes to core -1.",
                    new Fault.Clue("The index came from", busy.address(0)));
        }
        return position;
    }

    private int first(int needs, boolean withPending) {
        for (int word = 0; word < owned.length; word++) {
            long places = fitting(needs, free(word, withPending));
            if (places != 0) {
                return word * PER_WORD + Long.numberOfTrailingZeros(places);
            }
        }
        return NONE;
    }

    private long free(int word, boolean withPending) {
        return (owned[word] & ~busy.peek(word)) | (withPending && usesPending ? spare.peek(word) : 0);
    }

    private static long fitting(int needs, long free) {
        if (needs == Work.EITHER_AIV) {
            return free & ~FIRST_LANES;
        }
        return FIRST_LANES & allowing(0, needs, free) & allowing(1, needs, free) & allowing(2, needs, free);
    }

    /** The clusters in which that lane is free; or all, if it is not needed. */
    private static long allowing(int lane, int needs, long free) {
        return (free >>> lane) | ((needs >>> lane & 1) - 1L);
    }

    /** The first busy core at or after that position, or {@link #NONE}. */
    int nextBusy(int from) {
        if (owned.length == 1) {
            long rest = busy.peek(0) & (-1L << from);
            return rest == 0 ? NONE : Long.numberOfTrailingZeros(rest);
        }
        long mask = -1L << (from % PER_WORD);
        for (int word = from / PER_WORD; word < owned.length; word++) {
            long rest = busy.peek(word) & mask;
            if (rest != 0) {
                return word * PER_WORD + Long.numberOfTrailingZeros(rest);
            }
            mask = -1L;
        }
        return NONE;
    }

    boolean hasSpare(int position) {
        return (spare.peek(position / PER_WORD) & bit(position)) != 0;
    }

    /** Puts a block in the running slot if the core is idle, and else in the pending one. Returns whether it ran. */
    boolean fill(int position, long token) {
        int core = coreAt[position];
        boolean idle = cores.running.peek(core) == 0;
        cores.emit(idle ? Event.PLACED : Event.PLACED_PENDING, core, token);
        (idle ? cores.running : cores.pending).poke(core, token);
        // Taken at every placement: the token register holds one token, until the core acknowledges it.
        setSpare(position, false);
        if (idle) {
            busy.setBits(position / PER_WORD, bit(position));
        }
        return idle;
    }

    void setSpare(int position, boolean free) {
        int word = position / PER_WORD;
        spare.poke(word, free ? spare.peek(word) | bit(position) : spare.peek(word) & ~bit(position));
    }

    /** Empties the running slot, moves the pending block up if there is one, and returns the block that ran. */
    long vacate(int position) {
        int core = coreAt[position];
        long finished = cores.running.peek(core);
        long next = cores.pending.peek(core);
        cores.emit(Event.COLLECTED, core, finished);
        cores.running.poke(core, next);
        cores.pending.poke(core, 0);
        if (next == 0) {
            setSpare(position, false);
            busy.clearBits(position / PER_WORD, bit(position));
        } else {
            cores.emit(Event.PROMOTED, core, next);
        }
        return finished;
    }

    private static long bit(int position) {
        return 1L << (position % PER_WORD);
    }
}
