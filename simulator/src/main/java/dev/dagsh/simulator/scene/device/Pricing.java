package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Actor.Role;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Lane;
import dev.dagsh.runtime.routine.program.Durations;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.CostTable;
import dev.dagsh.runtime.timing.TaskTimes;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.run.Prices;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Turns the events of a timed run into time, by the cost table and the blocks' durations. */
final class Pricing implements Prices {
    private static final int LANES = 3;

    /** What a scheduler has done so far in its pass. */
    private static final class Pass {
        /** The cores that it has prepared, and not yet written the tokens of. */
        final IntArrayList batch = new IntArrayList(0);

        boolean placed;
        boolean collected;

        void before(String step) {
            switch (step) {
                case "check-stop" -> {
                    batch.clear();
                    placed = false;
                    collected = false;
                }
                case "pop-cohort", "pop-batch" -> batch.clear();
                default -> {}
            }
        }
    }

    private final RunContext run;
    private final Noise noise;
    private final Events.Listener listener = this::on;
    private final Durations durations;
    private final long[] costs;
    private final List<TaskTimes> recorded;
    private final Role[] roles;
    private final int[] consumers;

    // By actor.
    private final long[] notBefore;
    private final boolean[] inBlock;
    private final boolean[] hasRun;
    private final long[] releasesOwed;
    private final Pass[] passes;

    private int actor;
    private long now;
    private long stepNanos;
    private long lastRecordedSubmit;
    private long firstStart = -1;
    private long lastEnd;

    Pricing(RunContext run, Noise noise) {
        this.run = run;
        this.noise = noise;
        durations = new Durations(run);
        CostTable table = durations.costs();
        costs = Arrays.stream(Cost.values())
                .mapToLong(cost -> noise.cost(table.nanos(cost), cost))
                .toArray();
        List<Role> cast = run.actors().stream().map(Frame::role).toList();
        roles = cast.toArray(Role[]::new);

        notBefore = new long[roles.length];
        inBlock = new boolean[roles.length];
        hasRun = new boolean[roles.length];
        releasesOwed = new long[roles.length];
        passes = new Pass[roles.length];
        Arrays.setAll(passes, unused -> new Pass());

        // Whoever sets the cost of a submit asks what would happen without the recorded ones.
        Timing timing = table.isChosen(Cost.SUBMIT) ? null : run.plan().graph().timing();
        recorded = timing == null ? List.of() : timing.recorded();
        for (int each = 0; timing != null && each < roles.length; each++) {
            notBefore[each] = roles[each] == Role.SCHEDULER ? timing.schedulersStart() : 0;
        }
        consumers = new int[run.tasks()];
        for (int task = 0; task < consumers.length; task++) {
            for (int producer : run.plan().producers(task)) {
                consumers[producer]++;
            }
        }
        run.events().listen(listener, Event.values());
    }

    /**
     * What a core waits for is in {@link #notBefore}, but for a signal, whose delay is unmeasured. The host's scheduler
     * does not poll for submits: the orchestrator wakes it.
     */
    @Override
    public long wakesAt(int sleeper, long changedAt) {
        boolean signalled = !run.onChip() && roles[actor] == Role.ORCHESTRATOR;
        boolean polls = roles[sleeper] != Role.CORE
                || run.actors().get(sleeper).nextStep().equals("await-counter");
        return signalled || !polls ? changedAt : Prices.after(changedAt, cost(Cost.NOTICE));
    }

    /** A core that is between blocks does nothing until its next one has been launched. */
    @Override
    public long notBefore(int waiter) {
        return inBlock[waiter] ? 0 : notBefore[waiter];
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
        Pass pass = passes[actor];
        if (pass.placed || pass.collected) {
            // On the host, each assignment stands alone.
            pass.before(run.onChip() ? run.actors().get(actor).nextStep() : "check-stop");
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
            case SUBMITTED -> stepNanos += roles[actor] == Role.ORCHESTRATOR ? submitNanos(task) : 0;
            case PLACED, PLACED_PENDING -> place(core);
            case RUNG -> {
                stepNanos += cost(Cost.RING);
                holdBack(core, stepNanos + cost(Cost.DOORBELL));
            }
            case STARTED -> start(task, (int) block);
            case FINISHED -> finish();
            case FIRED -> lastEnd = now;
            case COLLECTED -> collect();
            case COMPLETED -> complete(task);
            default -> {}
        }
    }

    /** A submit ends when it did in the measured run. If the orchestrator has been held up, it catches up no faster. */
    private long submitNanos(int task) {
        long end = recorded.isEmpty() ? Timing.UNKNOWN : recorded.get(task).submitted();
        if (end == Timing.UNKNOWN) {
            return cost(Cost.SUBMIT);
        }
        long least = Math.min(cost(Cost.SUBMIT), Math.max(0, end - lastRecordedSubmit));
        lastRecordedSubmit = end;
        return Math.max(least, end - now);
    }

    /** A scheduler prepares all the cores of a batch, and only then writes their tokens. */
    private void place(int core) {
        stepNanos +=
                cost(passes[actor].placed ? Cost.FURTHER_DISPATCH : Cost.FIRST_DISPATCH) + once(Cost.COLD_DISPATCH);
        passes[actor].placed = true;
        IntArrayList batch = passes[actor].batch;
        batch.add(core);
        for (int i = 0; i < batch.size(); i++) {
            int each = batch.getInt(i);
            holdBack(each, stepNanos + cost(hasRun[each] ? Cost.WARM_LAUNCH : Cost.FIRST_LAUNCH));
        }
    }

    private void collect() {
        stepNanos +=
                cost(passes[actor].collected ? Cost.FURTHER_COLLECT : Cost.FIRST_COLLECT) + once(Cost.COLD_COLLECT);
        passes[actor].collected = true;
    }

    private void complete(int task) {
        releasesOwed[actor] = consumers[task];
        if (roles[actor] == Role.RESOLVER || (run.onChip() && run.task(task).on() == Shape.DUMMY)) {
            stepNanos += cost(Cost.RESOLVE);
        }
    }

    /** A dummy starts and finishes on a thread of the runtime, in no time. */
    private void start(int task, int block) {
        if (roles[actor] == Role.CORE) {
            int lane = Objects.requireNonNullElse(run.actors().get(actor).lane(), Lane.AIC)
                    .ordinal();
            firstStart = firstStart < 0 ? now : firstStart;
            inBlock[actor] = true;
            hasRun[actor] = true;
            long which = ((long) task * Task.MAX_BLOCKS + block) * LANES
                    + (run.task(task).on() == Shape.MIX ? lane : 0);
            stepNanos = noise.block(durations.nanos(task, block, lane), which);
        }
    }

    private void finish() {
        if (roles[actor] == Role.CORE) {
            lastEnd = now;
            inBlock[actor] = false;
            holdBack(actor, cost(Cost.TURNAROUND));
        }
    }

    private void holdBack(int core, long nanos) {
        notBefore[core] = Math.max(notBefore[core], Prices.after(now, nanos));
    }

    private long cost(Cost cost) {
        return costs[cost.ordinal()];
    }

    private long once(Cost cost) {
        long nanos = cost(cost);
        costs[cost.ordinal()] = 0;
        return nanos;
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
