package dev.dagsh.runtime.machine;

/**
 * A set of actors, by number. Every step uses several of these, so the first 64 actors, which are usually all, have a
 * word outside the array. It never allocates once made.
 */
public final class ActorSet {
    /** Seldom are more actors awake than this. */
    private static final int USUAL_SIZE = 8;

    private long first;
    private final long[] rest;

    public ActorSet(int actors) {
        rest = new long[Math.max(0, actors - 1) >>> 6];
    }

    public boolean contains(int actor) {
        return (word(actor >>> 6) & (1L << actor)) != 0;
    }

    public void add(int actor) {
        setWord(actor >>> 6, word(actor >>> 6) | (1L << actor));
    }

    public void remove(int actor) {
        setWord(actor >>> 6, word(actor >>> 6) & ~(1L << actor));
    }

    public void clear() {
        assign(this, this);
    }

    /** Becomes the actors of {@code all} that are not in {@code except}. */
    public void assign(ActorSet all, ActorSet except) {
        first = all.first & ~except.first;
        for (int i = 0; i < rest.length; i++) {
            rest[i] = all.rest[i] & ~except.rest[i];
        }
    }

    public void assign(ActorSet other) {
        first = other.first;
        for (int i = 0; i < rest.length; i++) {
            rest[i] = other.rest[i];
        }
    }

    /** Becomes the members of {@code all} from {@code from} up to {@code end}, numbered from 0. */
    public void assignRange(ActorSet all, int from, int end) {
        for (int i = 0, at = from; i < words(); i++, at += Long.SIZE) {
            int count = Math.min(end - at, Long.SIZE);
            long members = all.word(at >>> 6) >>> at;
            if ((at & 63) + count > Long.SIZE) {
                members |= all.word((at >>> 6) + 1) << -at;
            }
            setWord(i, members & (-1L >>> -count));
        }
    }

    public boolean isEmpty() {
        return !intersects(this);
    }

    public boolean intersects(ActorSet other) {
        long both = first & other.first;
        for (int i = 0; i < rest.length && both == 0; i++) {
            both = rest[i] & other.rest[i];
        }
        return both != 0;
    }

    public int size() {
        int size = Long.bitCount(first);
        for (long word : rest) {
            size += Long.bitCount(word);
        }
        return size;
    }

    /** The lowest member that is {@code from} or more, or -1. */
    public int next(int from) {
        long mask = -1L << from;
        for (int i = from >>> 6; i < words(); i++) {
            long members = word(i) & mask;
            if (members != 0) {
                return (i << 6) + Long.numberOfTrailingZeros(members);
            }
            mask = -1L;
        }
        return -1;
    }

    /** The member whose turn follows that actor's, round-robin; -1 if there is none. */
    public int after(int actor) {
        int next = next(actor + 1);
        return next >= 0 ? next : next(0);
    }

    /** The member with {@code rank} members below it. */
    public int at(int rank) {
        int i = 0;
        int skip = rank;
        long members = first;
        while (skip >= Long.bitCount(members)) {
            skip -= Long.bitCount(members);
            members = rest[i++];
        }
        return (i << 6) + Long.numberOfTrailingZeros(withoutLowest(members, skip));
    }

    /** The count is random, so the processor would guess the end of a loop wrong. The first few bits take none. */
    private static long withoutLowest(long members, int count) {
        long left = members;
        for (int dropped = 0; dropped < USUAL_SIZE; dropped++) {
            left &= left + ((dropped - count) >> 31);
        }
        for (int dropped = USUAL_SIZE; dropped < count; dropped++) {
            left &= left - 1;
        }
        return left;
    }

    /** The greatest of the members' values, which must lie within 2^62 of zero. */
    public long max(long[] byActor) {
        long max = Long.MIN_VALUE / 2;
        for (int i = 0; i < words(); i++) {
            for (long members = word(i); members != 0; members &= members - 1) {
                // Math.max would branch, and on random values guess wrong.
                long gain = byActor[(i << 6) + Long.numberOfTrailingZeros(members)] - max;
                max += gain & ~(gain >> 63);
            }
        }
        return max;
    }

    int words() {
        return rest.length + 1;
    }

    long word(int index) {
        return index == 0 ? first : rest[index - 1];
    }

    void setWord(int index, long members) {
        if (index == 0) {
            first = members;
        } else {
            rest[index - 1] = members;
        }
    }
}
