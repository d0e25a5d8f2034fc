package dev.dagsh.simulator.scene.device;

import static dev.dagsh.simulator.run.Prices.after;

import dev.dagsh.runtime.machine.Actor.Role;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.routine.program.Durations;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.CostTable;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.run.Prices;
import java.util.Arrays;
import java.util.List;

/** Turns the events of a timed run into time, by the cost table and the blocks' durations. */
final class Pricing implements Prices {
    private static final int LANES = 3;

    private final RunContext run;
    private final Events.Listener listener = this::on;
    private final Durations durations;
    private final long[] costs;
    private final Role[] roles;
    private final int firstCore;
    private final int[] consumers;

    // By actor.
    private final long[] launchAt;
    private final boolean[] inBlock;
    private final long[] releasesOwed;

    private int actor;
    private long now;
    private long stepNanos;
    private long firstStart = -1;
    private long lastEnd;

    Pricing(RunContext run) {
        this.run = run;
        durations = new Durations(run);
        Timing timing = run.plan().graph().timing();
        CostTable table = timing == null ? CostTable.DEFAULT : timing.costs();
        costs = Arrays.stream(Cost.values()).mapToLong(table::nanos).toArray();
        List<Role> cast = run.actors().stream().map(Frame::role).toList();
        roles = cast.toArray(Role[]::new);
        firstCore = cast.indexOf(Role.CORE);
        launchAt = new long[roles.length];
        inBlock = new boolean[roles.length];
        releasesOwed = new long[roles.length];
        consumers = new int[run.tasks()];
        for (int task = 0; task < consumers.length; task++) {
            for (int producer : run.plan().producers(task)) {
                consumers[producer]++;
            }
        }
        run.events().listen(listener, Event.values());
    }

    /** What a core waits for is in {@link #notBefore}. */
    @Override
    public long wakesAt(int sleeper, long changedAt) {
        return roles[sleeper] == Role.CORE ? changedAt : after(changedAt, cost(Cost.NOTICE));
    }

    /** A core that is between blocks does nothing until its next one has been launched. */
    @Override
    public long notBefore(int waiter) {
        return inBlock[waiter] ? 0 : launchAt[waiter];
    }

    @Override
    public void beginStep(int stepping, long time) {
        actor = stepping;
        now = time;
        stepNanos = 0;
        // A walk of a task's consumers takes at least a step for each, so the first are released before the last.
        if (releasesOwed[actor] > 0) {
            releasesOwed[actor]--;
            stepNanos = cost(Cost.RELEASE);
        }
    }

    @Override
    public long endStep() {
        return stepNanos;
    }

    @Override
    public long occupancyNanos() {
        return roles[actor] == Role.CORE ? 0 : stepNanos;
    }

    private void on(Event event, int task, int core, long block) {
        switch (event) {
            // hbg's graph is built before the run, and its resolver only loads it.
            case SUBMITTED -> stepNanos += roles[actor] == Role.ORCHESTRATOR ? cost(Cost.SUBMIT) : 0;
            case PLACED, PLACED_PENDING -> signal(core, Cost.DISPATCH, Cost.LAUNCH);
            case RUNG -> signal(core, Cost.RELEASE, Cost.DOORBELL);
            case STARTED -> start(task, (int) block);
            case FINISHED -> finish();
            case FIRED -> lastEnd = now;
            case COLLECTED -> stepNanos += cost(Cost.COLLECT);
            case COMPLETED -> releasesOwed[actor] = consumers[task];
            default -> {}
        }
    }

    private void signal(int core, Cost occupancy, Cost latency) {
        stepNanos += cost(occupancy);
        launchAt[core] = Math.max(launchAt[core], after(now, stepNanos + cost(latency)));
    }

    /** A dummy starts and finishes on a thread of the runtime, in no time. */
    private void start(int task, int block) {
        if (roles[actor] == Role.CORE) {
            firstStart = firstStart < 0 ? now : firstStart;
            inBlock[actor] = true;
            stepNanos = durations.nanos(task, block, (actor - firstCore) % LANES);
        }
    }

    private void finish() {
        if (roles[actor] == Role.CORE) {
            lastEnd = now;
            inBlock[actor] = false;
            launchAt[actor] = Math.max(launchAt[actor], after(now, cost(Cost.TURNAROUND)));
        }
    }

    private long cost(Cost cost) {
        return costs[cost.ordinal()];
    }

    @Override
    public long spanNanos() {
        return firstStart < 0 ? 0 : Math.max(0, lastEnd - firstStart);
    }

    @Override
    public void close() {
        run.events().forget(listener);
    }
}
