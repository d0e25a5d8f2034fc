package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.routine.hbg.HbgRuntime;
import dev.dagsh.runtime.routine.host.HostRuntime;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.TaskRuntime;
import dev.dagsh.runtime.routine.tmr.TmrRuntime;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Prices;
import dev.dagsh.simulator.scene.check.Checkers;
import dev.dagsh.simulator.scene.check.MemorySanitizer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A runtime with a graph to run, in memory from the pool, under all the checkers. */
public final class GraphModel implements Model, Prices.Source {
    private static final int LINKS_AT_EACH_END = 4;

    private final RunContext run;
    private final TaskRuntime runtime;
    private final KernelRuns kernels;
    private final @Nullable Checkers checkers;
    private final MemoryPool pool;
    private final Memory.Snapshot initial;
    private final int arenaCells;
    private final long expectedSteps;
    private int start;

    public GraphModel(Plan plan, Settings settings) {
        this(plan, settings, true);
    }

    private GraphModel(Plan plan, Settings settings, boolean checked) {
        run = new RunContext(plan, settings);
        runtime = switch (settings.runtime()) {
            case HBG -> new HbgRuntime(run);
            case TMR -> new TmrRuntime(run);
            case HOST -> new HostRuntime(run);
        };
        arenaCells = run.layout().size();
        kernels = new KernelRuns(run);
        checkers = checked ? new Checkers(run, runtime) : null;
        pool = new MemoryPool(run.memory(), settings);
        MemorySanitizer sanitizer = settings.sanitize() == Settings.Sanitize.MEMORY
                ? new MemorySanitizer(run.memory(), pool.addresses())
                : null;
        run.open();
        kernels.values().fill();
        run.memory().setProbe(sanitizer);
        initial = run.memory().snapshot();
        expectedSteps = estimateSteps();
    }

    /** A model that takes the same steps, but that no checker stops. */
    public static GraphModel unchecked(Plan plan, Settings settings) {
        return new GraphModel(plan, settings, false);
    }

    @Override
    public Prices newPrices() {
        return newPrices(Noise.NONE);
    }

    public Prices newPrices(Noise noise) {
        return new Pricing(run, noise);
    }

    /** What the tensors hold. It follows the run. */
    public TensorValues values() {
        return kernels.values();
    }

    /** Rough counts of the steps that the protocols take for a task, a core of a block, and an edge. */
    private long estimateSteps() {
        long steps = 20;
        for (int task = 0; task < run.tasks(); task++) {
            steps += 20 + 15L * run.parts(task) + 3L * run.plan().promised(task).length;
        }
        return steps;
    }

    /** The graph, the settings and what follows from them. */
    public RunContext context() {
        return run;
    }

    /** The runtime's own memory, without the checkers', as it stands. */
    long[] arena() {
        return IntStream.range(0, arenaCells).mapToLong(run.memory()::peek).toArray();
    }

    @Override
    public Memory memory() {
        return run.memory();
    }

    @Override
    public Events events() {
        return run.events();
    }

    @Override
    public List<? extends Actor> actors() {
        return run.actors();
    }

    @Override
    public int starts() {
        return pool.fillings();
    }

    @Override
    public void reset(int from) {
        start = from == TIMED_START ? 0 : from;
        runtime.keepRealOrder(from == TIMED_START);
        run.memory().restore(initial);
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

    @Override
    public void judge() {
        runtime.judge();
        if (checkers != null) {
            checkers.judge();
        }
    }

    @Override
    public List<Table> describe() {
        return runtime.describe();
    }

    /** The chain from the oldest task that has not completed, less its middle if it is long, and then each thread that sleeps. */
    @Override
    public List<Phrase> waits() {
        List<Phrase> sentences = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        int task = IntStream.range(0, run.tasks())
                .filter(candidate -> !runtime.isComplete(candidate))
                .findFirst()
                .orElse(TaskRuntime.Wait.END);
        while (task != TaskRuntime.Wait.END && seen.add(task)) {
            TaskRuntime.Wait wait = runtime.waitOf(task);
            sentences.add(wait.sentence());
            task = wait.next();
        }
        if (sentences.size() > 2 * LINKS_AT_EACH_END + 1) {
            List<Phrase> middle = sentences.subList(LINKS_AT_EACH_END, sentences.size() - LINKS_AT_EACH_END);
            Phrase elision = Phrase.of("... ", middle.size(), " more tasks wait, each for the next.");
            middle.clear();
            middle.add(elision);
        }
        sentences.addAll(Model.super.waits());
        return sentences;
    }

    @Override
    public List<String> taskNames() {
        return new AbstractList<>() {
            @Override
            public String get(int task) {
                return run.name(task);
            }

            @Override
            public int size() {
                return run.tasks();
            }
        };
    }

    @Override
    public String describeEvent(Event event, int task, int other, long value) {
        return event.describe(task, other, value, run.blocks(task) > 1, run::name, run::actorName);
    }
}
