package dev.dagsh.simulator.search.explore;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some states that wait to be expanded, packed into ints. Each has its fingerprint, a tag, each actor's spread, and the
 * shared cells that differ from the start of the run.
 *
 * <p>A parcel is read once, and its array then serves for another. Parcels live just long enough for the collector to
 * copy them, so fresh arrays would cost a long search most of its memory, and its threads many pauses.
 */
final class Parcel {
    private static final int ADDRESS_BITS = 12;
    private static final int MOST_INTS = 1 << 12;
    /** The length of the arrays that serve again. A full parcel seldom needs more. */
    private static final int ROOM = MOST_INTS + MOST_INTS / 16;

    private static final int MOST_SPARE_ARRAYS = 64;

    final int states;
    private final int[] ints;
    private final int size;
    /** Empty unless the pass keeps trails. */
    private final List<Trail> trails;

    private Parcel(int states, int[] ints, int size, List<Trail> trails) {
        this.states = states;
        this.ints = ints;
        this.size = size;
        this.trails = trails;
    }

    long bytes() {
        return (long) Integer.BYTES * size;
    }

    /** Takes the states out of parcels one by one, and puts a thread's cells in each. */
    static final class Reader {
        final State state;
        int tag;
        Trail trail = Trail.START;

        private final Reaches reaches;
        private final long[] cells;
        private final long[] first;
        /** The cells that differ from the start of the run. */
        private final int[] differing;

        private final Deque<int[]> spare = new ArrayDeque<>();
        private int differ;
        private Parcel parcel = new Parcel(0, new int[0], 0, List.of());
        private int index;
        private int at;

        Reader(Reaches reaches) {
            this.reaches = reaches;
            cells = reaches.cells;
            first = reaches.moves.atlas.cells;
            state = new State(reaches.moves.atlas.actors());
            differing = new int[cells.length];
            reaches.moves.rewind();
        }

        void open(Parcel next) {
            if (parcel.ints.length == ROOM && spare.size() < MOST_SPARE_ARRAYS) {
                spare.push(parcel.ints);
            }
            parcel = next;
            index = 0;
            at = 0;
        }

        /** False at the end of the parcel. */
        boolean next() {
            if (index == parcel.states) {
                return false;
            }
            int[] ints = parcel.ints;
            trail = parcel.trails.isEmpty() ? Trail.START : parcel.trails.get(index);
            index++;
            state.fingerprint.high = readLong(ints);
            state.fingerprint.low = readLong(ints);
            tag = ints[at++];
            readCells(ints);
            for (int actor = 0; actor < state.reaches.length; actor++) {
                state.reaches[actor] = reaches.from(reaches.spreads.get(ints[at++]));
            }
            return true;
        }

        private void readCells(int[] ints) {
            for (int i = 0; i < differ; i++) {
                cells[differing[i]] = first[differing[i]];
            }
            differ = ints[at++];
            for (int i = 0; i < differ; i++) {
                int word = ints[at++];
                differing[i] = word < 0 ? ~word : word & ((1 << ADDRESS_BITS) - 1);
                cells[differing[i]] = word < 0 ? readLong(ints) : word >>> ADDRESS_BITS;
            }
        }

        private long readLong(int[] ints) {
            at += 2;
            return (long) ints[at - 2] << Integer.SIZE | (ints[at - 1] & 0xFFFF_FFFFL);
        }
    }

    /** Packs the states that follow from a reader's, and hands on each parcel that is full. */
    static final class Writer {
        private final Reader reader;
        private final boolean keepsTrails;
        private final Consumer<Parcel> receiver;
        private final int[] ints;
        private final List<Trail> trails = new ArrayList<>();
        private int size;
        private int states;

        Writer(Reader reader, boolean keepsTrails, Consumer<Parcel> receiver) {
            this.reader = reader;
            this.keepsTrails = keepsTrails;
            this.receiver = receiver;
            ints = new int[MOST_INTS + 6 + reader.state.reaches.length + 3 * reader.cells.length];
        }

        /** The state comes of that move from the reader's; or, with none, it has the reader's cells. */
        void add(State state, int tag, @Nullable Move move) {
            writeLong(state.fingerprint.high);
            writeLong(state.fingerprint.low);
            ints[size++] = tag;
            writeCells(move == null ? null : move.changes);
            for (Reach reach : state.reaches) {
                ints[size++] = reach.spread.id;
            }
            if (keepsTrails) {
                trails.add(move == null ? reader.trail : reader.trail.then(move));
            }
            states++;
            if (size >= MOST_INTS) {
                flush();
            }
        }

        private void writeCells(@Nullable Changes changes) {
            int countAt = size++;
            int count = 0;
            if (changes != null) {
                changes.make(reader.cells);
                for (int i = 0; i < changes.addresses.length; i++) {
                    int address = changes.addresses[i];
                    count += changes.before[i] == reader.first[address] ? writeCell(address) : 0;
                }
            }
            for (int i = 0; i < reader.differ; i++) {
                count += writeCell(reader.differing[i]);
            }
            if (changes != null) {
                changes.unmake(reader.cells);
            }
            ints[countAt] = count;
        }

        /** A small value at a low address takes one int. Returns 0 for a cell that is as it began, and else 1. */
        private int writeCell(int address) {
            long value = reader.cells[address];
            if (value == reader.first[address]) {
                return 0;
            }
            if ((address >>> ADDRESS_BITS | value >>> (Integer.SIZE - 1 - ADDRESS_BITS)) == 0) {
                ints[size++] = (int) value << ADDRESS_BITS | address;
            } else {
                ints[size++] = ~address;
                writeLong(value);
            }
            return 1;
        }

        private void writeLong(long value) {
            ints[size++] = (int) (value >>> Integer.SIZE);
            ints[size++] = (int) value;
        }

        void flush() {
            if (states > 0) {
                int[] packed = arrayToFill();
                System.arraycopy(ints, 0, packed, 0, size);
                Parcel parcel = new Parcel(states, packed, size, List.copyOf(trails));
                size = 0;
                states = 0;
                trails.clear();
                receiver.accept(parcel);
            }
        }

        private int[] arrayToFill() {
            if (size < MOST_INTS || size > ROOM) {
                return new int[size];
            }
            return reader.spare.isEmpty() ? new int[ROOM] : reader.spare.pop();
        }
    }
}
