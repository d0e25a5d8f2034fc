package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.replay.Schedule;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/** Tries the search's schedules on the engine, where actors sleep. No fault is reported that has not happened there. */
final class Rehearsal {
    private static final int MOST_STEPS_TO_TRIM = 5_000_000;

    private final Run run;
    private final ActorSet awake;
    private final int start;
    private long stepsPlayed;

    Rehearsal(Run run, int start) {
        this.run = run;
        this.start = start;
        awake = run.model().memory().sleep().awake();
    }

    /** The schedule should end in that fault, or in a state from which only that can come. */
    @Nullable
    Counterexample confirm(IntList schedule, FaultKind expected) {
        IntList taken = new IntArrayList();
        Outcome outcome = play(schedule, taken);
        if (outcome == null && expected == FaultKind.DEADLOCK) {
            outcome = fallAsleep(taken);
        } else if (outcome == null && expected == FaultKind.LIVELOCK) {
            outcome = run.seekLivelock();
        }
        FaultKind kind = outcome == null ? null : outcome.faultKind();
        if (kind == null) {
            return null;
        }
        boolean isStuck = kind == FaultKind.DEADLOCK || kind == FaultKind.LIVELOCK;
        Schedule found = Schedule.of(start, (isStuck ? taken : trim(taken, kind)).toIntArray());
        return new Counterexample(kind, kind == FaultKind.LIVELOCK ? found.thenFairly() : found);
    }

    /** Skips the steps of an actor that sleeps. */
    private @Nullable Outcome play(IntList schedule, IntList taken) {
        run.reset(start);
        Outcome outcome = null;
        for (int i = 0; i < schedule.size() && outcome == null; i++) {
            if (awake.contains(Choice.actor(schedule.getInt(i)))) {
                outcome = run.step(schedule.getInt(i));
                taken.add(run.lastChoice());
            }
        }
        stepsPlayed += schedule.size();
        return outcome;
    }

    private @Nullable Outcome fallAsleep(IntList taken) {
        long giveUpAt = run.steps() + run.stepLimit();
        Outcome outcome = null;
        while (outcome == null && run.steps() < giveUpAt) {
            taken.add(awake.next(0));
            outcome = run.step(awake.next(0));
        }
        return outcome;
    }

    /** Drops each actor's last steps while the fault remains, until none is left that the fault can do without. */
    private IntList trim(IntList schedule, FaultKind kind) {
        IntList best = schedule;
        for (int before = Integer.MAX_VALUE; best.size() < before; ) {
            before = best.size();
            for (int actor :
                    IntList.of(best.intStream().map(Choice::actor).distinct().toArray())) {
                for (int count = best.size(); count > 0 && stepsPlayed < MOST_STEPS_TO_TRIM; count /= 2) {
                    IntList taken = new IntArrayList();
                    Outcome outcome = play(withoutLast(best, actor, count), taken);
                    if (outcome != null && outcome.faultKind() == kind) {
                        best = taken;
                    }
                }
            }
        }
        return best;
    }

    private static IntList withoutLast(IntList schedule, int actor, int count) {
        long kept = schedule.intStream()
                        .filter(choice -> Choice.actor(choice) == actor)
                        .count()
                - count;
        IntList shorter = new IntArrayList();
        for (int i = 0; i < schedule.size(); i++) {
            if (Choice.actor(schedule.getInt(i)) != actor || kept-- > 0) {
                shorter.add(schedule.getInt(i));
            }
        }
        return shorter;
    }
}
