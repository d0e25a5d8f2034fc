package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.capacity.FixedLimits;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Actor.Role;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.KernelWaits;
import dev.dagsh.runtime.routine.program.Links;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The state that every thread on the chip shares, whichever runtime feeds it. */
public final class Chip {
    final RunContext run;
    final Work work;
    final Cores cores;
    final Slots[] slots;
    final EarlyCells early;
    final DrainCells drain;
    final Cell booted;
    /** The first block of each task that nobody has claimed. */
    final Cells nextBlock;
    /** How many of each task's cores have been collected. */
    final Cells collected;

    final KernelWaits kernelWaits;
    final Barriers barriers;

    /** By core, for display. Null where the graph has no waits. */
    final @Nullable KernelSync[] kernelSyncs;

    final Queues queues;
    final WaitList waitList;
    final StopFlag stop;

    private final List<Frame> schedulers = new ArrayList<>();

    /** Lays out what is copied in with the graph, and after it what boot must initialise. */
    public Chip(RunContext run, Links links) {
        this.run = run;
        work = new Work(run, links);
        nextBlock = run.perTask("next-block", Format.NUMBER);
        collected = run.perTask("collected", Format.NUMBER);
        kernelWaits = new KernelWaits(run);
        stop = new StopFlag(run);
        booted = run.layout().cell("booted", Format.FLAG);
        cores = new Cores(run);
        barriers = new Barriers(run);
        kernelSyncs = new KernelSync[cores.count];
        early = new EarlyCells(run, work, cores);
        slots = new Slots[run.settings().schedulers()];
        for (int scheduler = 0; scheduler < slots.length; scheduler++) {
            slots[scheduler] = new Slots(run, cores, scheduler);
        }
        queues = new Queues(run, work);
        waitList = new WaitList(run, collected, kernelWaits);
        drain = new DrainCells(run);
    }

    /** Adds the schedulers, each with the duties made for it and its index, then the cores and outside events. */
    public void addActors(BiFunction<Frame, Integer, SchedulerDuties> duties) {
        for (int index = 0; index < slots.length; index++) {
            Frame frame = run.newActor("sched" + index, Role.SCHEDULER);
            schedulers.add(frame);
            frame.runs(new Scheduler(frame, this, index, duties.apply(frame, index)));
        }
        for (int core = 0; core < cores.count; core++) {
            Frame frame = run.newCore(Cores.name(core), Cores.lane(core));
            cores.setActor(core, frame.number());
            frame.runs(new Core(frame, this, core));
        }
        for (int event = 0; event < waitList.mostArmed(); event++) {
            Frame frame = run.newActor("event" + event, Role.EVENT);
            frame.runs(new OutsideEvent(frame, this));
        }
    }

    /** Any other index, which only leftover memory holds, names no actor. */
    Phrase mentionScheduler(long index) {
        return index >= 0 && index < schedulers.size()
                ? schedulers.get((int) index).mention()
                : Phrase.of("sched", index);
    }

    /** Names the schedulers whose cell passes the test. */
    Phrase mentionSchedulers(Cells perScheduler, LongPredicate test) {
        return Phrase.join(
                " and ",
                IntStream.range(0, perScheduler.length())
                        .filter(scheduler -> test.test(perScheduler.peek(scheduler)))
                        .mapToObj(this::mentionScheduler)
                        .toList());
    }

    public Work work() {
        return work;
    }

    public Queues queues() {
        return queues;
    }

    public WaitList waitList() {
        return waitList;
    }

    public StopFlag stop() {
        return stop;
    }

    /** A step of boot. The wait list's header is a step of its own. */
    public void initialiseQueues() {
        queues.initialise();
        drain.initialise();
    }

    /** The last step of boot: the schedulers may begin. */
    public void startSchedulers() {
        booted.store(1);
    }

    /** A dummy takes no core: it runs, in no time, on the thread that popped it. Returns whether it succeeded. */
    public boolean runDummy(int task, Frame thread) {
        run.events().emit(Event.STARTED, task, thread.number(), 0);
        run.events().emit(Event.FINISHED, task, thread.number(), 0);
        kernelWaits.partFinished(task);
        if (run.task(task).fails()) {
            stopForFailure(task);
        }
        return !run.task(task).fails();
    }

    void stopForFailure(int task) {
        run.events().emit(Event.FAILED, task);
        stop.set(StopFlag.Reason.KERNEL_FAILED, task);
    }

    /** Whether the task is a cohort that even an empty chip has no room for. */
    public boolean isTooWide(int task) {
        return clustersFor(task) > cores.count / Cores.LANES;
    }

    private int clustersFor(int task) {
        return FixedLimits.clustersToStart(run.task(task));
    }

    /** Throws the errors that both runtimes can stop with. */
    public void judge() {
        int task = stop.task();
        if (stop.reason() == StopFlag.Reason.KERNEL_FAILED) {
            throw new Fault(FaultKind.TASK_FAILED, Phrase.of("The kernel of ", run.mention(task), " failed."));
        }
        if (stop.reason() == StopFlag.Reason.COHORT_TOO_WIDE) {
            throw new Fault(
                    FaultKind.CAPACITY,
                    Phrase.of(
                            run.mention(task),
                            " must start " + work.blocks(task) + " "
                                    + Spelling.of(run.task(task).on())
                                    + " blocks together, which is wider than the chip (error 7).\nIt would fit with --clusters "
                                    + clustersFor(task) + "."));
        }
    }
}
