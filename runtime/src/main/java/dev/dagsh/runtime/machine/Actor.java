package dev.dagsh.runtime.machine;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One thread of the modelled system. */
public interface Actor {
    enum Role {
        ORCHESTRATOR,
        SCHEDULER,
        RESOLVER,
        /** A core of the chip, or a worker of the host. */
        CORE,
        /** Something outside the runtime that completes a deferred task. */
        EVENT,
        /** An actor of a user's own protocol. */
        USER,
        /** What carries such an actor's stores to memory, when the memory model delays them. */
        STORE_BUFFER;

        /** A run is over when these have left. The others serve them, and just stop. */
        public boolean mustLeave() {
            return this != CORE && this != EVENT && this != STORE_BUFFER;
        }
    }

    String name();

    Role role();

    /** The chip that it is on. */
    default int rank() {
        return 0;
    }

    /** Null unless it is a core of a chip. */
    default @Nullable Lane lane() {
        return null;
    }

    /** The number of each rank's first actor, and last of all the number of actors. */
    static int[] firstOfEachRank(List<? extends Actor> actors) {
        return IntStream.rangeClosed(0, Math.max(1, actors.size()))
                .filter(at -> at == 0
                        || at >= actors.size()
                        || actors.get(at).rank() != actors.get(at - 1).rank())
                .toArray();
    }

    /** Makes one access to shared state, or takes one short section under a lock, with the local work after it. */
    void step();

    /** The name of the step that it would take next, such as {@code claim-blocks}. */
    String nextStep();

    /** The names of all the steps that it has, or none if they are not known beforehand. */
    default List<String> stepNames() {
        return List.of();
    }

    /** The task that its next step is about, or -1. */
    default int subject() {
        return Subject.NONE;
    }

    /** What a reader must know of its next step besides the name, such as that the user asked for it. Mostly empty. */
    default String remark() {
        return "";
    }

    /** What it waits for, in words that follow "waits for", if it is asleep. */
    Phrase waitsFor();
}
