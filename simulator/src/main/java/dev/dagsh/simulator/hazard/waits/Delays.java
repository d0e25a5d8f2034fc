package dev.dagsh.simulator.hazard.waits;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.PrimitiveIterator;

/**
 * A graph over the moments of all ranks, in which an edge leads from one moment to another that cannot come before it.
 * A cycle is a hang. The edges from a waiter to the tasks that it can block may be many, so they stay sets.
 */
final class Delays {
    /** Which of the blocking edges count. */
    enum Blocking {
        NONE,
        STRONG,
        WEAK_TOO
    }

    /** A waiter's hold on its cores. It leads to the start of each task that it can block. */
    private record Hold(Blockade blockade, int firstStart) {}

    private final IntArrayList firstEdge = new IntArrayList();
    private final IntArrayList nextEdge = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();
    private final Int2ObjectMap<Hold> holds = new Int2ObjectOpenHashMap<>();

    /** Adds moments, and returns the number of the first. */
    int add(int count) {
        int first = firstEdge.size();
        for (int i = 0; i < count; i++) {
            firstEdge.add(-1);
        }
        return first;
    }

    void delays(int earlier, int later) {
        nextEdge.add(firstEdge.set(earlier, targets.size()));
        targets.add(later);
    }

    /** @param firstStart the moment at which task 0 of the waiter's rank starts; those of the others follow */
    int addHold(Blockade blockade, int firstStart) {
        holds.put(firstEdge.size(), new Hold(blockade, firstStart));
        return add(1);
    }

    private PrimitiveIterator.OfInt after(int moment, Blocking blocking) {
        Hold hold = holds.get(moment);
        BitSet blocked =
                hold == null || blocking == Blocking.NONE ? null : hold.blockade.tasks(blocking == Blocking.WEAK_TOO);
        int offset = hold == null ? 0 : hold.firstStart;
        return new PrimitiveIterator.OfInt() {
            private int at = blocked == null ? firstEdge.getInt(moment) : blocked.nextSetBit(0);

            @Override
            public boolean hasNext() {
                return at >= 0;
            }

            @Override
            public int nextInt() {
                int target = blocked == null ? targets.getInt(at) : offset + at;
                at = blocked == null ? nextEdge.getInt(at) : blocked.nextSetBit(at + 1);
                return target;
            }
        };
    }

    Cycles cycles(Blocking blocking) {
        return new Cycles(firstEdge.size(), moment -> after(moment, blocking));
    }
}
