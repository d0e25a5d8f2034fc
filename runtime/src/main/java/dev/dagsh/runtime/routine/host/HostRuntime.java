package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.machine.Actor.Role;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.machine.States;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.program.KernelWaits;
import dev.dagsh.runtime.routine.program.Links;
import dev.dagsh.runtime.routine.program.MapEntries;
import dev.dagsh.runtime.routine.program.MapWalk;
import dev.dagsh.runtime.routine.program.Orchestrator;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.Scopes;
import dev.dagsh.runtime.routine.program.TaskRuntime;
import dev.dagsh.runtime.routine.program.Wires;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host runtime: its shared state and its actors. */
public final class HostRuntime implements TaskRuntime {
    enum State {
        UNSUBMITTED,
        BUILDING,
        PENDING,
        READY,
        RUNNING,
        /** A producer has failed, and this task is queued to fail in its turn. */
        DOOMED,
        COMPLETED,
        FAILED,
        CONSUMED
    }

    final RunContext run;
    final Scopes scopes;
    final Wires wires;
    final MapEntries map;
    final KernelWaits kernelWaits;
    final Runs runs;
    final Workers workers;

    // Each task's cells, which its lock guards.
    final States<State> state;
    /** The task's own, its scope's, and one for each consumer that has not finished. */
    final Cells references;
    /** How many producers will release it. Zero until it leaves BUILDING. */
    final Cells producerCount;

    final Cells releases;
    /** A producer has failed while the task was BUILDING. */
    final Cells producerFailed;

    /** Tasks that have run, and tasks that never will since a producer failed. */
    final TaskQueue completions;

    final Cell wakeCounter;
    final Cell unfinished;
    /** The first task that failed, or that names a worker which does not exist. No submit follows it. */
    final Cell firstError;

    final Cell stop;

    public HostRuntime(RunContext run) {
        this.run = run;
        Layout layout = run.layout();
        scopes = new Scopes(run);
        state = layout.states("state", run.tasks(), run.taskName(), State.values());
        references = run.perTask("references", Format.NUMBER);
        producerCount = run.perTask("producer-count", Format.NUMBER);
        releases = run.perTask("releases", Format.NUMBER);
        producerFailed = run.perTask("producer-failed", Format.FLAG);
        wires = new Wires(run, new Links(run));
        map = new MapEntries(run);
        kernelWaits = new KernelWaits(run);
        runs = new Runs(run.plan(), layout);
        workers = new Workers(run, runs);
        Cells chain = TaskQueue.links(layout, "completion-next", run.tasks(), run.taskName());
        completions = new TaskQueue(layout, "completions", Region.Kind.SHARED, chain, run.taskName());
        wakeCounter = layout.cell("wake-counter", Format.NUMBER);
        unfinished = layout.cell("unfinished", Format.NUMBER);
        firstError = layout.cell("first-error", run.taskName().orNone());
        stop = layout.cell("stop", Format.FLAG);
        addActors();
    }

    private void addActors() {
        Frame orchestrator = run.newActor("orch", Role.ORCHESTRATOR);
        Unreference unreference = new Unreference(orchestrator, this);
        MapWalk walk = new MapWalk(orchestrator, run, map, wires, MapWalk.Limits.NONE);
        Submit submit = new Submit(orchestrator, this, walk, new LetGo(orchestrator, this, unreference));
        Orchestrator.Duties duties =
                new Orchestrator.Duties(null, submit::of, walk, unreference::of, new EndOfRun(orchestrator, this));
        orchestrator.runs(new Orchestrator(orchestrator, run, scopes, duties));

        Frame scheduler = run.newActor("sched0", Role.SCHEDULER);
        scheduler.runs(new Scheduler(scheduler, this));

        for (int worker = 0; worker < workers.count; worker++) {
            Frame frame = run.newActor(Workers.name(worker), Role.CORE);
            workers.setActor(worker, frame.number());
            frame.runs(new Worker(frame, this, worker));
        }
    }

    @Override
    public void judge() {
        int task = (int) firstError.peek() - 1;
        if (task < 0) {
            return;
        }
        if (workers.neededBy(task) > workers.count) {
            throw new Fault(
                    FaultKind.CAPACITY,
                    Phrase.of(
                            run.mention(task),
                            " is pinned to worker " + (workers.neededBy(task) - 1) + ", but there are only "
                                    + workers.count + ", counted from 0.\nIt would fit with --workers "
                                    + workers.neededBy(task) + "."));
        }
        throw new Fault(FaultKind.TASK_FAILED, Phrase.of("The kernel of ", run.mention(task), " failed."));
    }

    @Override
    public List<Table> describe() {
        return new HostView(this).describe();
    }

    @Override
    public Wait waitOf(int task) {
        return new HostView(this).waitOf(task);
    }

    @Override
    public boolean isComplete(int task) {
        return state.peek(task).compareTo(State.COMPLETED) >= 0;
    }

    @Override
    public Fault.@Nullable Clue entryBetween(int producer, int consumer) {
        return map.entryBetween(producer, consumer);
    }
}
