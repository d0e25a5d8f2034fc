package dev.dagsh.runtime.capacity;

import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * The slots that one ring gives out, and where its tail stands as each is taken. The orchestrator waits for whatever can
 * retire, so for a window or heap only the furthest that the tail can get matters: up to the oldest open scope.
 */
public final class RingDemand {
    /** A task's producers past this many go to the spill pool. */
    public static final int INLINE_PRODUCERS = 64;
    /** The dependency pool is freed only once the tail has moved this many tasks since the last time. */
    public static final int FREEING_INTERVAL = 64;

    /** The most that is in use at once: as {@code slot} is taken, by the slots from {@code oldest} on. */
    public record Need(long amount, RingDemand ring, int slot, int oldest) {}

    private final List<Slot> slots;
    private final int[] tails;

    /** Under the schedule in which each task retires as soon as its scope lets it. */
    public RingDemand(List<Slot> slots) {
        this(slots, new int[slots.size()]);
        for (int slot = 0, tail = 0; slot < tails.length; slot++) {
            while (slots.get(tail).heldUntil() <= slot) {
                tail++;
            }
            tails[slot] = tail;
        }
    }

    /** Under a schedule in which the tail stands where it is said to. */
    public RingDemand(List<Slot> slots, int[] tails) {
        this.slots = slots;
        this.tails = tails;
    }

    public List<Slot> slots() {
        return slots;
    }

    public int tail(int slot) {
        return tails[slot];
    }

    public Need liveSlots() {
        return most(slot -> 1, this::tail);
    }

    public Need liveBytes() {
        return most(slot -> slots.get(slot).bytes(), this::tail);
    }

    /** The entries that belong to tasks that have not retired, in the fuller of the two pools. */
    public Need liveEntries() {
        Need edges = most(slot -> slots.get(slot).unfinished(), this::tail);
        Need spill = most(this::spilled, this::tail);
        return edges.amount >= spill.amount ? edges : spill;
    }

    private long spilled(int slot) {
        return Math.max(0, slots.get(slot).producers() - INLINE_PRODUCERS);
    }

    /**
     * The entries that the dependency pool and the spill pool must each have. A task that waits for entries holds its
     * producers, and so the tail; and the last freeing may be just too recent for another.
     */
    public Need poolEntries(long window) {
        IntUnaryOperator stuckTail = slot -> Math.min(tails[slot], oldestProducer(slot, window));
        long[] taken = sums(slot -> slots.get(slot).unfinished());
        Need need = most(this::spilled, stuckTail);
        for (int slot = 0; slot < tails.length; slot++) {
            int tail = stuckTail.applyAsInt(slot);
            int freed = tail < FREEING_INTERVAL ? 0 : Math.max(FREEING_INTERVAL, tail - FREEING_INTERVAL + 1);
            long entries = taken[slot] - taken[freed] + slots.get(slot).producers();
            if (slots.get(slot).unfinished() > 0 && entries > need.amount) {
                need = new Need(entries, this, slot, freed);
            }
        }
        return need;
    }

    /** Of those that the window has room for beside the slot itself. */
    private int oldestProducer(int slot, long window) {
        for (int producer : slots.get(slot).ownProducers()) {
            if (slot - producer < window - 1) {
                return producer;
            }
        }
        return slot;
    }

    private Need most(IntToLongFunction amount, IntUnaryOperator tailAt) {
        long[] before = sums(amount);
        Need most = new Need(0, this, -1, -1);
        for (int slot = 0; slot < tails.length; slot++) {
            int tail = tailAt.applyAsInt(slot);
            if (before[slot + 1] > before[slot] && before[slot + 1] - before[tail] > most.amount) {
                most = new Need(before[slot + 1] - before[tail], this, slot, tail);
            }
        }
        return most;
    }

    private long[] sums(IntToLongFunction amount) {
        long[] before = new long[tails.length + 1];
        for (int slot = 0; slot < tails.length; slot++) {
            before[slot + 1] = Math.min(before[slot] + amount.applyAsLong(slot), Long.MAX_VALUE / 4);
        }
        return before;
    }
}
