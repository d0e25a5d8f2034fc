package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.FailedAssertion;

/** One run of one actor's code, stopped at an operation. Any call may throw a {@link FailedAssertion}. */
public interface Coroutine {
    /**
     * Gives the code the result of its operation, and runs it up to the next. The first call starts it.
     *
     * @param result the value read, or for a {@code cas} 1 if it stored and else 0
     * @param describe whether the operation needs its place and text, which are slow to get
     */
    Operation resume(long result, boolean describe);

    /** Whether a value ends the wait of the {@code until} that it is stopped at. */
    boolean accepts(long value);
}
