package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.FailedAssertion;
import java.util.function.ToLongFunction;

/** A promise that a user makes about a protocol's cells. */
@FunctionalInterface
public interface Condition {
    /**
     * @param cells gives a cell's value by its name
     * @throws FailedAssertion as another way to say no
     */
    boolean holds(ToLongFunction<String> cells);

    /** As it was written, or nothing if that is too long to quote. */
    default String text() {
        return "";
    }
}
