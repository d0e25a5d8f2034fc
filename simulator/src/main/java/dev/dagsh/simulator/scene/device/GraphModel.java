package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Ranks;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.routine.program.Machine;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Prices;
import dev.dagsh.simulator.run.strategy.LongBlocks;
import dev.dagsh.simulator.scene.check.MemorySanitizer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A runtime on each rank with a graph to run, in memory from the pool, under all the checkers. */
public final class GraphModel implements Model, Prices.Source, LongBlocks.Wanted {
    private final Machine machine;
    private final List<Device> devices = new ArrayList<>();
    private final MemoryPool pool;
    private final Memory.Snapshot initial;
    private final long expectedSteps;
    private @Nullable Noise typicalNoise;
    private int start;

    public GraphModel(Plan plan, Settings settings) {
        this(Ranks.plans(plan, settings), settings, true);
    }

    /** @param plans one for each rank */
    GraphModel(List<Plan> plans, Settings settings, boolean checked) {
        machine = new Machine(settings, plans);
        while (devices.size() < plans.size()) {
            devices.add(new Device(machine.addChip(), checked));
        }
        Memory memory = machine.memory();
        pool = new MemoryPool(
                memory,
                settings,
                devices.stream().mapToInt(device -> device.startOfArena).toArray());
        MemorySanitizer sanitizer =
                settings.sanitize() == Settings.Sanitize.MEMORY ? new MemorySanitizer(memory, pool.addresses()) : null;
        machine.open();
        devices.forEach(device -> device.kernels.values().fill());
        memory.setProbe(sanitizer);
        initial = memory.snapshot();
        expectedSteps = devices.stream().mapToLong(Device::expectedSteps).sum();
    }

    /** A model that takes the same steps, but that no checker stops. */
    public static GraphModel unchecked(Plan plan, Settings settings) {
        return new GraphModel(Ranks.plans(plan, settings), settings, false);
    }

    @Override
    public Prices newPrices() {
        return newPrices(typicalNoise());
    }

    /** None, unless the costs were measured. A user's kernel is never run more often than the user asked for. */
    Noise typicalNoise() {
        if (typicalNoise == null) {
            List<Plan> plans = devices.stream().map(device -> device.run.plan()).toList();
            boolean measured = plans.stream().anyMatch(plan -> plan.graph().timing() != null)
                    && devices.stream().noneMatch(device -> device.run.anyTask(task -> task.kernel() != null));
            typicalNoise =
                    measured ? new Stopwatch(new GraphModel(plans, context().settings(), false)).typical() : Noise.NONE;
        }
        return typicalNoise;
    }

    Prices newPrices(Noise noise) {
        List<Pricing> ranks =
                devices.stream().map(device -> new Pricing(device.run, noise)).toList();
        return ranks.size() == 1 ? ranks.get(0) : new PricesByRank(ranks, actors());
    }

    /** What the tensors of rank 0 hold. It follows the run. */
    public TensorValues values() {
        return devices.get(0).kernels.values();
    }

    @Override
    public boolean wantsLongBlocks() {
        return machine.hasWaits();
    }

    public Machine machine() {
        return machine;
    }

    /** Rank 0: its graph, the settings and what follows from them. */
    public RunContext context() {
        return machine.chip(0);
    }

    /** The runtime's own memory on rank 0, without the checkers', as it stands. */
    long[] arena() {
        return IntStream.range(0, devices.get(0).endOfArena)
                .mapToLong(memory()::peek)
                .toArray();
    }

    @Override
    public Memory memory() {
        return machine.memory();
    }

    @Override
    public Events events() {
        return machine.events();
    }

    @Override
    public List<? extends Actor> actors() {
        return machine.actors();
    }

    @Override
    public int starts() {
        return pool.fillings();
    }

    @Override
    public void reset(int from) {
        start = from == TIMED_START ? 0 : from;
        for (Device device : devices) {
            device.runtime.keepRealOrder(from == TIMED_START);
        }
        memory().restore(initial);
        pool.fill(start);
    }

    @Override
    public String describeStart() {
        return pool.describe(start);
    }

    @Override
    public long expectedSteps() {
        return expectedSteps;
    }

    /** The ranks' kernels have the same scopes. */
    @Override
    public long learntBytes() {
        return devices.get(0).kernels.learntBytes();
    }

    @Override
    public void judge() {
        devices.forEach(Device::judge);
    }

    /** A table has the rows of all ranks. */
    @Override
    public List<Table> describe() {
        Map<String, Table> tables = new LinkedHashMap<>();
        for (Device device : devices) {
            for (Table table : device.describe()) {
                tables.computeIfAbsent(table.title(), title -> new Table(title, table.columns(), new ArrayList<>()))
                        .rows()
                        .addAll(table.rows());
            }
        }
        return List.copyOf(tables.values());
    }

    /** The chain of tasks, and then each thread that sleeps. */
    @Override
    public List<Phrase> waits() {
        List<Phrase> sentences = new ArrayList<>(WaitChain.of(devices));
        sentences.addAll(Model.super.waits());
        if (machine.hasWaits()) {
            sentences.add(Phrase.of(
                    devices.stream().anyMatch(device -> device.runtime.waitsForData())
                            ? "The real runtime reports error 8, when get or put has waited for 15 s."
                            : "The real runtime reports error 100, after 10 s without progress."));
        }
        return sentences;
    }

    @Override
    public List<String> taskNames() {
        return new AbstractList<>() {
            @Override
            public String get(int task) {
                return machine.name(task);
            }

            @Override
            public int size() {
                return machine.tasks();
            }
        };
    }

    @Override
    public String describeEvent(Event event, int task, int other, long value) {
        RunContext chip = machine.chipOf(task);
        if (event == Event.FIRED && chip.defersWaits(chip.own(task))) {
            return "the waits of " + machine.name(task) + " are met";
        }
        return event.describe(task, other, value, chip.blocks(chip.own(task)) > 1, machine::name, chip::actorName);
    }
}
