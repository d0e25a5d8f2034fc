package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.machine.Choice;
import it.unimi.dsi.fastutil.ints.IntImmutableList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a run of a scene, with no strategy or clock: where it starts, who takes each step, and with which outcome.
 *
 * @param start which of the model's starting states
 * @param inherited if not null, every pooled cell that starts other than zero, by name, whatever the pool now holds
 * @param choices the {@link Choice} of each step
 * @param endsFairly whether a run that outlasts the choices goes on round-robin, in search of a livelock
 */
public record Schedule(int start, @Nullable Map<String, Long> inherited, IntList choices, boolean endsFairly) {
    public Schedule {
        choices = choices instanceof IntImmutableList ? choices : new IntImmutableList(choices);
    }

    public static Schedule of(int start, int... choices) {
        return new Schedule(start, null, IntList.of(choices.clone()), false);
    }

    /** The same choices, and then round-robin until a state repeats. */
    public Schedule thenFairly() {
        return new Schedule(start, inherited, choices, true);
    }

    /** Other choices from the same start. */
    public Schedule with(IntList otherChoices, boolean fairly) {
        return new Schedule(start, inherited, otherChoices, fairly);
    }
}
