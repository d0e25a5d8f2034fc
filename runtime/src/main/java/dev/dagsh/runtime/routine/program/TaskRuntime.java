package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A runtime whose actors and cells have been added to a {@link RunContext}. */
public interface TaskRuntime {
    /** Throws the error that the runtime itself reported, if it did: {@code capacity} or {@code task-failed}. */
    void judge();

    List<Table> describe();

    /** What a task that has not completed waits for. */
    Wait waitOf(int task);

    boolean isComplete(int task);

    /** Whether the orchestrator is in a {@code get} or a {@code put}. */
    default boolean waitsForData() {
        return false;
    }

    /** Whether the next run keeps the real runtime's order where no promise depends on it, but the span does. */
    default void keepRealOrder(boolean timed) {}

    /** The map entry that a lookup by the consumer should have found the producer through, if the run keeps a map. */
    default Fault.@Nullable Clue entryBetween(int producer, int consumer) {
        return null;
    }

    /**
     * One link of a wait-for chain.
     *
     * @param next the task that it waits for, or {@link #END}
     * @param rank where that task is, or {@link #HERE}
     */
    record Wait(Phrase sentence, int next, int rank) {
        public static final int HERE = -1;
        public static final int END = -1;

        /** A link to that task, in these pieces of a {@link Phrase}. */
        public static Wait on(int next, Object... sentence) {
            return new Wait(Phrase.of(sentence), next, HERE);
        }

        /** The last link. */
        public static Wait last(Object... sentence) {
            return on(END, sentence);
        }
    }
}
