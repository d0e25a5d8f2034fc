package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.graph.CounterUse;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Lane;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Rank;
import dev.dagsh.runtime.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What all the chips of a run have in common: the settings, one memory and the actors. Each chip is built over a
 * {@link RunContext}, and numbers its own tasks from 0. Here, and in these events, tasks are numbered rank after rank.
 */
public final class Machine {
    private final Settings settings;
    private final List<Plan> plans;
    private final int ranks;
    private final List<String> counters;
    private final boolean hasWaits;
    private final Memory memory = new Memory();
    private final Events events = new Events();
    private final List<Frame> actors = new ArrayList<>();
    private final List<Frame> readOnlyActors = Collections.unmodifiableList(actors);
    private final List<RunContext> chips = new ArrayList<>();
    private int tasks;

    /** @param plans one for each rank */
    public Machine(Settings settings, List<Plan> plans) {
        this.settings = settings;
        this.plans = List.copyOf(plans);
        ranks = plans.size();
        Set<Plan> distinct = new LinkedHashSet<>(plans);
        Set<String> names = new TreeSet<>();
        for (Plan plan : distinct) {
            for (Task task : plan.graph().tasks()) {
                for (CounterUse use : task.counterUses()) {
                    names.add(use.counter());
                }
            }
        }
        counters = List.copyOf(names);
        hasWaits = distinct.stream().anyMatch(plan -> plan.graph().hasWaits());
    }

    /** Begins the next rank. All that belongs to it must be built before another begins. */
    public RunContext addChip() {
        Rank rank = Rank.of(chips.size(), ranks, tasks);
        memory.layout().begin(rank);
        RunContext chip = new RunContext(this, rank, plans.get(chips.size()), ranks == 1 ? events : new Events());
        chips.add(chip);
        tasks += chip.tasks();
        return chip;
    }

    /** The names of the counters, in order. */
    List<String> counters() {
        return counters;
    }

    /** Whether any rank {@linkplain Graph#hasWaits has waits}. */
    public boolean hasWaits() {
        return hasWaits;
    }

    public Settings settings() {
        return settings;
    }

    public Memory memory() {
        return memory;
    }

    public Events events() {
        return events;
    }

    public List<Frame> actors() {
        return readOnlyActors;
    }

    /** How many chips there will be. */
    public int ranks() {
        return ranks;
    }

    public RunContext chip(int rank) {
        return chips.get(rank);
    }

    public int tasks() {
        return tasks;
    }

    /** The chip that has the task with this number. */
    public RunContext chipOf(int task) {
        int rank = chips.size() - 1;
        while (rank > 0 && chips.get(rank).rank().firstTask() > task) {
            rank--;
        }
        return chips.get(rank);
    }

    public Task task(int task) {
        RunContext chip = chipOf(task);
        return chip.task(chip.own(task));
    }

    public String name(int task) {
        RunContext chip = chipOf(task);
        return chip.name(chip.own(task));
    }

    /** The task's promised producers, which are all on its rank. */
    public int[] promised(int task) {
        RunContext chip = chipOf(task);
        return Arrays.stream(chip.plan().promised(chip.own(task)))
                .map(chip::inMachine)
                .toArray();
    }

    Frame newActor(String name, Actor.Role role, @Nullable Lane lane) {
        Frame frame = new Frame(memory, actors.size(), name, role, lane);
        actors.add(frame);
        return frame;
    }

    /** Ends the building. Cores, workers and outside events take their first poll, and so start asleep. */
    public void open() {
        if (ranks > 1) {
            chips.forEach(this::relayEvents);
        }
        memory.open(actors);
        for (Frame actor : actors) {
            memory.sleep().enter(actor.number());
            actor.start();
            if (!actor.role().mustLeave()) {
                actor.step();
            }
        }
    }

    /** It listens last, and so a recorder here has each event before one of the chip's checkers can end the run. */
    private void relayEvents(RunContext chip) {
        chip.events()
                .listen(
                        (event, task, other, value) -> events.emit(
                                event,
                                chip.inMachine(task),
                                event.namesOtherTask() ? chip.inMachine(other) : other,
                                value),
                        Event.values());
    }
}
