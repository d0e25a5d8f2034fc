package dev.dagsh.runtime.routine.hbg;

import dev.dagsh.runtime.capacity.Resource;
import dev.dagsh.runtime.capacity.RingFit;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Actor.Role;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.machine.States;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.chip.Chip;
import dev.dagsh.runtime.routine.chip.ChipView;
import dev.dagsh.runtime.routine.chip.StopFlag;
import dev.dagsh.runtime.routine.program.Links;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.TaskRuntime;
import dev.dagsh.runtime.settings.RuntimeKind;
import java.util.ArrayList;
import java.util.List;

/** {@code host_build_graph}: the graph is complete before the chip starts, and nothing is ever reclaimed. */
public final class HbgRuntime implements TaskRuntime {
    final RunContext run;
    final Links links;
    final States<Progress> progress;
    final WaiterLists wakeLists;
    final WaiterLists publishLists;
    final Chip chip;
    /** A queue for each scheduler, to the resolver. */
    final List<TaskQueue> finished = new ArrayList<>();

    public HbgRuntime(RunContext run) {
        this.run = run;
        links = new Links(run);
        progress = run.layout().states("progress", run.tasks(), run.taskName(), Progress.values());
        wakeLists = new WaiterLists(run, "wake", Progress.COMPLETED);
        publishLists = new WaiterLists(run, "publish", Progress.PUBLISHED);
        chip = new Chip(run, links);
        Cells chain = TaskQueue.links(run.layout(), "finished-next", run.tasks(), run.taskName());
        for (int scheduler = 0; scheduler < run.settings().schedulers(); scheduler++) {
            finished.add(new TaskQueue(
                    run.layout(), "finished[sched" + scheduler + "]", Region.Kind.POOLED, chain, run.taskName()));
        }
        Frame resolver = run.newActor("resolver", Role.RESOLVER);
        resolver.runs(new Resolver(resolver, this));
        chip.addActors((frame, index) -> new HbgDuties(frame, this, finished.get(index)));
    }

    @Override
    public void judge() {
        chip.judge();
        if (chip.stop().reason() == StopFlag.Reason.WINDOW_TOO_SMALL) {
            int task = chip.stop().task();
            throw new Fault(
                    FaultKind.CAPACITY,
                    Phrase.of(
                            run.mention(task),
                            " finds no slot in ring 0, hbg's only one: a window of " + task + " must hold all "
                                    + run.tasks() + " tasks (error 3).\nIt would fit with "
                                    + Resource.WINDOW.option(RuntimeKind.HBG, RingFit.acceptedWindow(run.tasks()))
                                    + "."));
        }
    }

    @Override
    public List<Table> describe() {
        return new ChipView(chip).describe(task -> Spelling.of(progress.peek(task)), finished);
    }

    @Override
    public Wait waitOf(int task) {
        return new ChipView(chip).waitOf(task, links.newestProducer(task, producer -> !isComplete(producer)));
    }

    @Override
    public boolean isComplete(int task) {
        return progress.peek(task) == Progress.COMPLETED;
    }
}
