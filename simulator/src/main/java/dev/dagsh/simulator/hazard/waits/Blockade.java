package dev.dagsh.simulator.hazard.waits;

import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.simulator.hazard.OpOrder;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The tasks of its rank that one waiting task can keep from starting. A running block is never interrupted and a placed
 * one never moves, so whatever lands behind a waiter is stuck.
 */
final class Blockade {
    // What a task claims, and what a waiter holds up.
    private static final int AIC = 1;
    private static final int AIV = 2;
    private static final int CORES = AIC | AIV;
    private static final int DRAIN = 4;
    private static final int WAIT_LIST_ENTRIES = 64;

    private final RankGraph rank;
    private final RunContext run;
    private final int waiter;
    private final BitSet unordered = new BitSet();

    /** By type: the cores that the waiter, the unordered tasks and the stageable descendants ask for. */
    private final long[] crowd = new long[CORES];

    private final int own;
    private final int staged;
    private int mix = -1;
    private int cohort = -1;
    private final BitSet blocked;
    private final BitSet surelyBlocked;

    Blockade(RankGraph rank, int waiter) {
        this.rank = rank;
        this.waiter = waiter;
        run = rank.run;
        OpOrder order = rank.order;
        BitSet earlier = order.upTo(order.opOf(waiter), 0);
        BitSet later = order.from(order.opOf(waiter), order.size() - 1);
        for (int task = 0; task < run.tasks(); task++) {
            unordered.set(task, !earlier.get(order.opOf(task)) && !later.get(order.opOf(task)));
        }
        own = run.isDeferred(waiter) ? 0 : claimsOf(run, waiter) & CORES;
        join(waiter);
        unordered.stream().forEach(this::join);
        staged = stage(later);
        if (own != 0 && run.blocks(waiter) > 1 && !run.isCohort(waiter)) {
            unordered.set(waiter);
        }
        int held = spread(own | staged, CORES);
        int crowded = (isCrowded(AIC) ? AIC : 0) | (isCrowded(AIV) ? AIV : 0);
        blocked = among(held);
        surelyBlocked = mix >= 0 || (held & DRAIN) != 0 ? blocked : among(spread((own | staged) & crowded, crowded));
        fillWaitList();
    }

    static int claimsOf(RunContext run, int number) {
        Task task = run.task(number);
        return (task.uses(Shape.AIC) ? AIC : 0) | (task.uses(Shape.AIV) ? AIV : 0) | (run.isCohort(number) ? DRAIN : 0);
    }

    private void join(int task) {
        int lanes = run.task(task).lanes();
        crowd[AIC] += (long) run.blocks(task) * (lanes & 1);
        crowd[AIV] += (long) run.blocks(task) * Integer.bitCount(lanes >>> 1);
    }

    /** Adds to the crowd the descendants that can be staged while the waiter waits, and returns what they claim. */
    private int stage(BitSet later) {
        OpOrder order = rank.order;
        BitSet published = new BitSet();
        published.set(order.opOf(waiter), rank.publishes(waiter));
        int claims = 0;
        for (int op = later.nextSetBit(order.opOf(waiter) + 1);
                op >= 0 && !published.isEmpty();
                op = later.nextSetBit(op + 1)) {
            int task = order.taskOf(op);
            if (task >= 0
                    && rank.work.mayBeEarly(task)
                    && IntStream.of(order.before(op))
                            .allMatch(producer -> !later.get(producer) || published.get(producer))) {
                join(task);
                claims |= claimsOf(run, task);
                cohort = run.isCohort(task) ? task : cohort;
                published.set(op, !rank.isTmr() && rank.publishes(task));
            }
        }
        return claims;
    }

    /**
     * A drain stops all placing, and queued mix work stops that of single cores. A task that is stuck in a pending slot
     * has been placed, so its own consumers may be staged, and hold more.
     */
    private int spread(int start, int within) {
        int held = start;
        for (int before = 0; before != held; ) {
            before = held;
            for (int task = unordered.nextSetBit(0); task >= 0; task = unordered.nextSetBit(task + 1)) {
                if ((claimsOf(run, task) & held & CORES) != 0) {
                    held |= spreadBy(task, within);
                }
            }
            held |= (held & DRAIN) != 0 ? CORES : 0;
        }
        return held;
    }

    private int spreadBy(int task, int within) {
        if (run.isCohort(task)) {
            cohort = cohort < 0 ? task : cohort;
            return DRAIN;
        }
        boolean isMix = run.task(task).on() == Shape.MIX;
        mix = mix < 0 && isMix ? task : mix;
        return (isMix ? CORES : 0) | (rank.stagedTypes(task) & (within | DRAIN));
    }

    /** On tmr the schedulers run the dummies, but not during a drain. */
    private BitSet among(int held) {
        BitSet tasks = new BitSet();
        boolean dummiesToo = (held & DRAIN) != 0 && rank.isTmr();
        unordered.stream()
                .filter(task -> dummiesToo || (claimsOf(run, task) & held & CORES) != 0)
                .forEach(tasks::set);
        return tasks;
    }

    /** A deferred task that finds the wait list full cannot complete. */
    private void fillWaitList() {
        int[] deferred = run.isDeferred(waiter)
                ? unordered.stream().filter(run::isDeferred).toArray()
                : new int[0];
        for (int i = 0; deferred.length >= WAIT_LIST_ENTRIES && i < deferred.length; i++) {
            blocked.set(deferred[i]);
            surelyBlocked.set(deferred[i]);
        }
    }

    /** Pending slots fill only when no core of the type is idle. */
    private boolean isCrowded(int type) {
        return crowd[type] > cores(type);
    }

    private int cores(int type) {
        return run.settings().clusters() * (type == AIC ? 1 : 2);
    }

    /** With {@code weakToo}, also the tasks for which there are cores enough. The set must not be changed. */
    BitSet tasks(boolean weakToo) {
        return weakToo ? blocked : surelyBlocked;
    }

    /** How it blocks that task, as a sentence. */
    String how(int task, IntFunction<String> names) {
        String who = names.apply(waiter);
        int claims = claimsOf(run, task) & CORES;
        int shared = claims & (own | staged);
        if (shared != 0 && !run.isCohort(task)) {
            int type = shared == CORES ? AIV : shared;
            String kind = type == AIC ? "aic" : "aiv";
            String holder = (type & own) == 0
                    ? "a staged consumer of " + who
                    : task == waiter ? "another of its own blocks" : who;
            return "can land behind " + holder + " on an " + kind + " core; " + crowd[type]
                    + " blocks may be in flight, on " + cores(type) + (cores(type) == 1 ? " core." : " cores.");
        }
        if (cohort >= 0) {
            return (cohort == task ? "is a cohort" : "cannot be placed during the drain for " + names.apply(cohort))
                    + ", which can wait for a core that " + who + " holds.";
        }
        if (mix >= 0) {
            return "cannot be placed while the mix task " + names.apply(mix) + " is queued for a core that " + who
                    + " holds.";
        }
        return run.isDeferred(task) && run.isDeferred(waiter)
                ? "can find the wait list full of waits such as that of " + who + "."
                : "can land behind a staged consumer of a task that is stuck behind " + who + ".";
    }
}
