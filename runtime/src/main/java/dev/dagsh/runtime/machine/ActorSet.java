package dev.dagsh.runtime.machine;

/** A set of actors, by number. It never allocates once made. */
public final class ActorSet {
    final long[] words;

    public ActorSet(int actors) {
        words = new long[Math.max(1, (actors + 63) >>> 6)];
    }

    public boolean contains(int actor) {
        return (words[actor >>> 6] & (1L << actor)) != 0;
    }

    public void add(int actor) {
        words[actor >>> 6] |= 1L << actor;
    }

    public void remove(int actor) {
        words[actor >>> 6] &= ~(1L << actor);
    }

    public void clear() {
        for (int i = 0; i < words.length; i++) {
            words[i] = 0;
        }
    }

    /** Becomes the actors of {@code all} that are not in {@code except}. */
    public void assign(ActorSet all, ActorSet except) {
        for (int i = 0; i < words.length; i++) {
            words[i] = all.words[i] & ~except.words[i];
        }
    }

    public void assign(ActorSet other) {
        for (int i = 0; i < words.length; i++) {
            words[i] = other.words[i];
        }
    }

    public boolean isEmpty() {
        return next(0) < 0;
    }

    public boolean intersects(ActorSet other) {
        for (int i = 0; i < words.length; i++) {
            if ((words[i] & other.words[i]) != 0) {
                return true;
            }
        }
        return false;
    }

    public int size() {
        int size = 0;
        for (long word : words) {
            size += Long.bitCount(word);
        }
        return size;
    }

    /** The lowest member that is {@code from} or more, or -1. */
    public int next(int from) {
        long mask = -1L << from;
        for (int i = from >>> 6; i < words.length; i++) {
            long rest = words[i] & mask;
            if (rest != 0) {
                return (i << 6) + Long.numberOfTrailingZeros(rest);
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
        while (skip >= Long.bitCount(words[i])) {
            skip -= Long.bitCount(words[i++]);
        }
        long rest = words[i];
        for (; skip > 0; skip--) {
            rest &= rest - 1;
        }
        return (i << 6) + Long.numberOfTrailingZeros(rest);
    }
}
