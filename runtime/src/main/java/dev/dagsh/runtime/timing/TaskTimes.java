package dev.dagsh.runtime.timing;

import java.util.List;

/**
 * When things happened to one task, in a run that was measured or predicted. Times are nanoseconds from the run's
 * beginning, or {@link Timing#UNKNOWN}.
 *
 * @param submitted when its submit ended
 * @param completed when the runtime knew that all of it had finished
 * @param stints by their starts; none for a task that takes no core
 */
public record TaskTimes(long submitted, long completed, List<Stint> stints) {
    public TaskTimes {
        stints = List.copyOf(stints);
    }
}
