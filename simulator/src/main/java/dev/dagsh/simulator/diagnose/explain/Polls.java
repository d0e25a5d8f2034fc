package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.replay.Step;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells a run's empty polls from its other steps. It must be shown every step, in order. */
final class Polls {
    /** What a step amounts to. */
    enum Kind {
        /** It had an effect, saw something new to its actor, or looked into a task. */
        WORK,
        /** It saw only what its actor had seen before. */
        POLL,
        /** The very same step has been taken since anything last changed. */
        SPIN
    }

    private record Look(int actor, String name, int task, List<Step.Read> reads) {}

    private final Model model;
    /** By actor and address. A cell that it has never read counts as seen at zero. */
    private final Long2LongMap seen = new Long2LongOpenHashMap();

    private Set<Look> sinceLastEffect = new HashSet<>();

    Polls(Model model) {
        this.model = model;
    }

    Kind classify(Step step) {
        boolean news = false;
        for (Step.Read read : step.reads()) {
            news |= see(step.actor(), read.address(), read.value());
        }
        step.writes().forEach(write -> see(step.actor(), write.address(), write.after()));
        if (step.hasEffect()) {
            sinceLastEffect = new HashSet<>();
            return Kind.WORK;
        }
        if (!sinceLastEffect.add(new Look(step.actor(), step.name(), step.task(), step.reads()))) {
            return Kind.SPIN;
        }
        // A user's actor has no idle passes: each of its steps is a line that someone wrote.
        boolean written = model.actors().get(step.actor()).role() == Actor.Role.USER;
        return news || written || step.task() >= 0 ? Kind.WORK : Kind.POLL;
    }

    private boolean see(int actor, int address, long value) {
        long key = (long) actor << Integer.SIZE | address;
        return (value == 0 ? seen.remove(key) : seen.put(key, value)) != value;
    }
}
