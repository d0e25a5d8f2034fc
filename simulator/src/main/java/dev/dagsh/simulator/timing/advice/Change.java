package dev.dagsh.simulator.timing.advice;

import dev.dagsh.simulator.scene.GraphScene;
import java.util.function.Supplier;

/**
 * One thing that a user could do.
 *
 * @param line the command that does it
 * @param scene makes what is run after it
 */
public record Change(Kind kind, String line, Supplier<GraphScene> scene) {
    public enum Kind {
        /** A kernel takes a fifth less. The only kind that costs work on a kernel. */
        FASTER,
        EARLY_RESOLVE,
        EDGE,
        SETTING
    }
}
