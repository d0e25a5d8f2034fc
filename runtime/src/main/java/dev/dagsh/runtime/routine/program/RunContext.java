package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Lane;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Rank;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import java.util.List;
import java.util.function.Predicate;

/**
 * What one chip's runtime and checkers are built over: its plan, its events, and its share of the {@link Machine}. The
 * host counts as a chip. Tasks are numbered as in the plan, and actors as in the machine.
 */
public final class RunContext {
    private final Machine machine;
    private final Rank rank;
    private final Plan plan;
    private final Settings settings;
    private final List<Task> tasks;
    private final Events events;
    private final Counters counters;

    RunContext(Machine machine, Rank rank, Plan plan, Events events) {
        this.machine = machine;
        this.rank = rank;
        this.plan = plan;
        this.events = events;
        settings = machine.settings();
        tasks = plan.graph().tasks().stream().map(Task::asDispatched).toList();
        counters = new Counters(this, machine.counters());
    }

    public Machine machine() {
        return machine;
    }

    public Rank rank() {
        return rank;
    }

    /** The machine's number for one of this chip's tasks. */
    public int inMachine(int task) {
        return rank.firstTask() + task;
    }

    /** The reverse. */
    public int own(int taskOfMachine) {
        return taskOfMachine - rank.firstTask();
    }

    public Plan plan() {
        return plan;
    }

    public Settings settings() {
        return settings;
    }

    public boolean has(Defect defect) {
        return settings.has(defect);
    }

    public Memory memory() {
        return machine.memory();
    }

    public Layout layout() {
        return memory().layout();
    }

    public Events events() {
        return events;
    }

    public Counters counters() {
        return counters;
    }

    public int tasks() {
        return tasks.size();
    }

    /** {@linkplain Task#asDispatched As it is dispatched}. */
    public Task task(int task) {
        return tasks.get(task);
    }

    public boolean anyTask(Predicate<Task> test) {
        return tasks.stream().anyMatch(test);
    }

    /** A task's name. Any other number, which only leftover memory holds, reads as itself. */
    public String name(long task) {
        return task >= 0 && task < tasks.size() ? task((int) task).label(rank) : Long.toString(task);
    }

    /** That name, for a fault or a wait. */
    public Phrase mention(long task) {
        return task >= 0 && task < tasks.size() ? Phrase.task(inMachine((int) task), name(task)) : Phrase.of(task);
    }

    public String names(List<Integer> list) {
        return Format.some(list, this::name);
    }

    public Format taskName() {
        return Format.naming(this::mention);
    }

    public boolean onChip() {
        return settings.runtime() != RuntimeKind.HOST;
    }

    /** On the host, each worker of a group counts as a block. */
    public int blocks(int task) {
        return onChip() && task(task).on() != Shape.DUMMY ? task(task).blocks() : parts(task);
    }

    /** How many times the task starts and finishes: once for each core of each block, or for each worker. */
    public int parts(int number) {
        Task task = task(number);
        if (!onChip()) {
            return Math.max(1, task.workers().size());
        }
        return switch (task.on()) {
            case DUMMY -> 1;
            case MIX -> task.blocks() * Integer.bitCount(task.lanes());
            case AIC, AIV -> task.blocks();
        };
    }

    /** Whether all its blocks must start together. On one block, or off the chip, the flag means nothing. */
    public boolean isCohort(int number) {
        Task task = task(number);
        return onChip() && task.syncStart() && task.blocks() > 1 && task.on() != Shape.DUMMY;
    }

    /** Whether it completes through the wait list: when its waits are met, or if it has none, an outside event fires. */
    public boolean isDeferred(int task) {
        return onChip() && task(task).deferred();
    }

    public boolean defersWaits(int task) {
        return isDeferred(task) && task(task).hasWait();
    }

    /** A shared cell for each task. */
    public Cells perTask(String name, Format value) {
        return layout().cells(name, tasks(), taskName(), value);
    }

    public Frame newActor(String name, Actor.Role role) {
        return machine.newActor(rank.mark(name), role, null);
    }

    public Frame newCore(String name, Lane lane) {
        return machine.newActor(rank.mark(name), Actor.Role.CORE, lane);
    }

    public String actorName(long actor) {
        return actors().get((int) actor).name();
    }

    public Phrase mentionActor(int actor) {
        return actors().get(actor).mention();
    }

    /** Those of the whole machine, so far. */
    public List<Frame> actors() {
        return machine.actors();
    }
}
