package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Routine;
import org.jspecify.annotations.Nullable;

/**
 * How one thread tells a flagged producer's consumers that its blocks are placed. Each runtime picks its moments; null
 * means that there is nothing to do at this one. Counts are of cores.
 */
public interface Publishing {
    default @Nullable Routine<?> beforeTokens(int task, int cores) {
        return null;
    }

    default @Nullable Routine<?> afterTokens(int task, int cores, boolean gated) {
        return null;
    }

    default @Nullable Routine<?> afterRinging(int task, int cores) {
        return null;
    }
}
