package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.FailedAssertion;
import java.util.function.ToLongFunction;

/** A promise that a user makes about a protocol's cells. */
public interface Condition {
    /**
     * Asks it of the cells as they stand.
     *
     * @param cells gives a cell's value by its name
     * @throws FailedAssertion as another way to say no
     */
    boolean holds(ToLongFunction<String> cells);

    /** Whether it is sure not to look at variables in which actors have left their results. */
    boolean readsOnlyCells();

    /** As it was written, or nothing if that is too long to quote. */
    String text();
}
