package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.program.Counters;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.TaskRuntime.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The chip's state in words, for dumps and deadlocks. It only peeks. */
public final class ChipView {
    private final Chip chip;
    private final RunContext run;
    private final Cores cores;

    public ChipView(Chip chip) {
        this.chip = chip;
        run = chip.run;
        cores = chip.cores;
    }

    /** The tasks, with the state that the runtime gives each, then the cores in use and the queues. */
    public List<Table> describe(IntFunction<String> stateOf, List<TaskQueue> moreQueues) {
        return List.of(tasks(stateOf), coresInUse(), queues(moreQueues));
    }

    private Table tasks(IntFunction<String> stateOf) {
        List<List<String>> rows = new ArrayList<>();
        for (int task = 0; task < run.tasks(); task++) {
            rows.add(List.of(
                    run.name(task),
                    stateOf.apply(task),
                    Shape.nameOfLanes(run.task(task).lanes()) + (chip.work.isCohort(task) ? " cohort" : ""),
                    chip.nextBlock.peek(task) + "/" + chip.work.blocks(task),
                    chip.collected.peek(task) + "/" + chip.work.parts(task),
                    chip.work.mayBeEarly(task) ? Spelling.of(chip.early.state.peek(task)) : ""));
        }
        return new Table("tasks", List.of("task", "state", "on", "claimed", "collected", "early"), rows);
    }

    private Table coresInUse() {
        Format token = Token.format(run);
        List<List<String>> rows = new ArrayList<>();
        for (int core = 0; core < cores.count; core++) {
            if (cores.running.peek(core) != 0) {
                rows.add(List.of(
                        cores.mention(core).toString(),
                        schedulerOf(core).toString(),
                        token.show(cores.running.peek(core)),
                        token.show(cores.pending.peek(core)),
                        Token.statusFormat(run).show(cores.status.peek(core)),
                        token.show(cores.doorbell.peek(core) & ~1L)));
            }
        }
        return new Table("cores", List.of("core", "owner", "running", "pending", "status", "doorbell"), rows);
    }

    private Table queues(List<TaskQueue> more) {
        List<TaskQueue> queues = chip.queues.all();
        queues.addAll(more);
        queues.add(chip.waitList.overflow);
        List<List<String>> rows = new ArrayList<>();
        for (TaskQueue queue : queues) {
            if (!queue.contents().isEmpty()) {
                rows.add(List.of(run.rank().mark(queue.name()), run.names(queue.contents())));
            }
        }
        long count = chip.waitList.count.peek();
        long lock = chip.waitList.lock.peek();
        if (count != 0 || lock != 0) {
            rows.add(List.of(
                    run.rank().mark("wait-list"),
                    "count " + count + " of " + WaitList.ENTRIES + " entries, lock " + lock));
        }
        if (chip.booted.peek() != 0 && chip.drain.phase.peek() != DrainCells.CLOSED) {
            rows.add(List.of(
                    run.rank().mark("drain"),
                    DrainCells.PHASE.show(chip.drain.phase.peek()) + ", attempt " + chip.drain.attempt.peek() + ", for "
                            + run.taskName().orNone().show(chip.drain.cohort.peek())));
        }
        return new Table("queues", List.of("queue", "holds"), rows);
    }

    /** What a submitted task waits for, given its newest producer that has not completed, if any. */
    public Wait waitOf(int task, int producer) {
        Phrase name = run.mention(task);
        List<Integer> gated = coresWhere(core -> isGatedAt(core, task));
        if (chip.stop.reason() == StopFlag.Reason.KERNEL_FAILED) {
            return Wait.last(run.mention(chip.stop.task()), " has failed, so every thread should be leaving.");
        }
        if (run.machine().ranks() > 1 && chip.stop.reason() != StopFlag.Reason.RUNNING) {
            return Wait.last(
                    name,
                    " will never run: its rank has stopped at ",
                    run.mention(chip.stop.task()),
                    ", with ",
                    Spelling.of(chip.stop.reason()),
                    ".");
        }
        if (producer != Wait.END) {
            Phrase where = gated.isEmpty() ? Phrase.of() : Phrase.of(" is gated on ", mention(gated), ", and");
            return Wait.on(producer, name, where, " waits for its producer ", run.mention(producer), ".");
        }
        Wait held = heldInKernel(task);
        Wait other = waitOutsideKernel(task, gated);
        if (other == null) {
            return held != null ? held : waitAfterRunning(task);
        }
        if (held == null) {
            return other;
        }
        // Some of its blocks wait in the kernel, and others have not started.
        Wait onward = other.next() == task || other.next() == Wait.END ? held : other;
        return new Wait(Phrase.of(other.sentence(), "\n", held.sentence()), onward.next(), onward.rank());
    }

    /** What keeps a block that has started at a barrier or a counter, if anything does. */
    private @Nullable Wait heldInKernel(int task) {
        List<Integer> held = coresWhere(core -> {
            KernelSync sync = chip.kernelSyncs[core];
            return sync != null && sync.isIn(task);
        });
        return held.isEmpty()
                ? null
                : Objects.requireNonNull(chip.kernelSyncs[held.get(0)])
                        .linkFrom(Phrase.of(run.mention(task), " holds ", mention(held), ", and"));
    }

    /** What keeps a block from starting, if anything does. */
    private @Nullable Wait waitOutsideKernel(int task, List<Integer> gated) {
        Phrase name = run.mention(task);
        Wait placing = run.machine().hasWaits() ? stopToPlacing(task) : null;
        if (placing != null) {
            return placing;
        }
        long unplaced = chip.work.blocks(task) - chip.nextBlock.peek(task);
        if (unplaced > 0 && chip.work.kind(task) != Work.Kind.DUMMY) {
            return waitForRoom(task, unplaced);
        }
        List<Integer> behind = coresWhere(core -> Token.task(cores.pending.peek(core)) == task && !hasFinished(core));
        if (!behind.isEmpty()) {
            int ahead = Token.task(cores.running.peek(behind.get(0)));
            return Wait.on(ahead, name, " waits behind ", run.mention(ahead), " on ", mention(behind), ".");
        }
        if (!gated.isEmpty()) {
            return Wait.last(name, " is gated on ", mention(gated), ". Its producers are done, but nobody has rung.");
        }
        return null;
    }

    /** A drain stops all placing, and queued mix work stops that of single cores. */
    private @Nullable Wait stopToPlacing(int task) {
        Work.Kind kind = chip.work.kind(task);
        boolean queued = chip.queues.of(kind, false).contents().contains(task);
        if (queued && chip.drain.phase.peek() != DrainCells.CLOSED) {
            int cohort = (int) chip.drain.cohort.peek() - 1;
            return Wait.on(
                    cohort,
                    run.mention(task),
                    " is ready, but nothing is placed during the drain for ",
                    run.mention(cohort),
                    ".");
        }
        List<Integer> mixes = chip.queues.of(Work.Kind.MIX, false).contents();
        if (queued && !mixes.isEmpty() && (kind == Work.Kind.AIC || kind == Work.Kind.AIV)) {
            return Wait.on(
                    mixes.get(0),
                    run.mention(task),
                    " is ready, but the queued mix task ",
                    run.mention(mixes.get(0)),
                    " goes first.");
        }
        return null;
    }

    private Wait waitAfterRunning(int task) {
        if (chip.kernelWaits.isHeldUp(task)) {
            return chip.kernelWaits.waitOf(task);
        }
        Counters.Use unmet = run.counters().firstUnmet(task);
        if (unmet != null) {
            return run.counters().linkFrom(Phrase.of(run.mention(task), " is deferred, and"), unmet);
        }
        if (run.defersWaits(task) && chip.waitList.overflow.contents().contains(task)) {
            int oldest = (int) chip.waitList.entries.peek(0) - 1;
            return Wait.on(
                    oldest,
                    run.mention(task),
                    " finds the wait list full, of ",
                    run.mention(oldest),
                    " and " + (WaitList.ENTRIES - 1) + " more.");
        }
        return waitToBeNoticed(task);
    }

    private Wait waitForRoom(int task, long unplaced) {
        int needs = chip.work.needs(task);
        int lanes = needs == Work.EITHER_AIV ? 0b110 : needs;
        List<Integer> held = coresWhere(core -> (lanes >>> (core % Cores.LANES) & 1) != 0 && lastOn(core) >= 0);
        Phrase start = Phrase.of(
                run.mention(task),
                " has " + unplaced + " of " + chip.work.blocks(task) + " blocks unplaced, and waits for ");
        List<Integer> others =
                held.stream().filter(core -> lastOn(core) != task).toList();
        if (others.isEmpty()) {
            return Wait.last(start, "a scheduler to place them.");
        }
        int holder = lastOn(others.get(0));
        Phrase its = mention(coresWhere(core -> lastOn(core) == holder));
        return Wait.on(holder, start, "cores: ", run.mention(holder), " holds ", its, ".");
    }

    private Wait waitToBeNoticed(int task) {
        List<Integer> uncollected =
                coresWhere(core -> Token.task(cores.running.peek(core)) == task || lastOn(core) == task);
        if (!uncollected.isEmpty()) {
            int core = uncollected.get(0);
            Phrase hasRun = Phrase.of(run.mention(task), " has run on ", cores.mention(core));
            return Wait.last(hasRun, ", and waits for ", schedulerOf(core), " to collect it.");
        }
        String what = run.isDeferred(task) ? "completed through the wait list" : "marked completed";
        return Wait.last(run.mention(task), " has run, and waits to be ", what, ".");
    }

    /** The task that was placed on the core last, if it is still there; else -1. */
    private int lastOn(int core) {
        long pending = cores.pending.peek(core);
        return Token.task(pending != 0 ? pending : cores.running.peek(core));
    }

    private boolean isGatedAt(int core, int task) {
        long token = cores.token.peek(core);
        return Token.task(token) == task && Token.isGated(token) && cores.doorbell.peek(core) != token;
    }

    private boolean hasFinished(int core) {
        return cores.status.peek(core) != Token.ack(cores.running.peek(core));
    }

    private Phrase schedulerOf(int core) {
        return chip.mentionScheduler(core / Cores.LANES % chip.slots.length);
    }

    private List<Integer> coresWhere(IntPredicate test) {
        return IntStream.range(0, cores.count).filter(test).boxed().toList();
    }

    private Phrase mention(List<Integer> some) {
        return Phrase.some(some, cores::mention);
    }
}
