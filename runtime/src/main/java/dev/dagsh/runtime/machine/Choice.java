package dev.dagsh.runtime.machine;

/** All that decides one step, in an int: an actor, and an alternative. With alternative 0 it is the actor's number. */
public final class Choice {
    public static final int MOST_ALTERNATIVES = 1 << 15;
    private static final int ACTOR_BITS = 16;

    private Choice() {}

    public static int of(int actor, int alternative) {
        return alternative << ACTOR_BITS | actor;
    }

    public static int actor(int choice) {
        return choice & ((1 << ACTOR_BITS) - 1);
    }

    public static int alternative(int choice) {
        return choice >>> ACTOR_BITS;
    }
}
