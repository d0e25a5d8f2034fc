package dev.dagsh.simulator.api;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.format.capture.LoadedCapture;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.search.sweep.SeedRange;
import dev.dagsh.simulator.search.sweep.Sweep;
import dev.dagsh.simulator.search.sweep.SweepResult;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A graph and its settings, to be swept from Java. Names and values are text, written as in a dagsh script. What the
 * shell would refuse is an {@link IllegalArgumentException} with the same message. One thread uses it at a time.
 */
public final class Simulation {
    private final GraphBuilder graph;
    private Settings settings;

    /** An empty graph, with the default settings. */
    public Simulation() {
        this(new GraphBuilder(), Settings.DEFAULT);
    }

    private Simulation(GraphBuilder graph, Settings settings) {
        this.graph = graph;
        this.settings = settings;
    }

    /** The graph of a {@code deps.json} or its folder. It takes settings, but no more tasks. */
    public static Simulation ofCapture(Path fileOrFolder) {
        LoadedCapture capture = checked(() -> LoadedCapture.read(fileOrFolder));
        return new Simulation(new GraphBuilder(capture.graph()), capture.applyTo(Settings.DEFAULT));
    }

    /** As {@code set runtime host}. */
    public Simulation set(String setting, String value) {
        settings = checked(() -> settings.with(Setting.named(setting), value));
        return this;
    }

    /** Declares an existing buffer, such as {@code K:16x16} or {@code K:16x16:f16}. */
    public Simulation tensor(String declaration) {
        return change(() -> graph.declare(Tensor.parse(declaration)));
    }

    /** Submits a task, once the function has given it its options. */
    public Simulation task(String name, Consumer<TaskOptions> options) {
        return change(() -> {
            TaskOptions given = new TaskOptions(graph, Task.builder(name));
            options.accept(given);
            graph.submit(given.task.build());
        });
    }

    /** Puts the tasks that the function submits in a scope of their own. */
    public Simulation scope(Consumer<Simulation> body) {
        return change(() -> {
            graph.beginScope(false);
            body.accept(this);
            graph.endScope();
        });
    }

    /**
     * Runs the seeds from 0 up, on all cores.
     *
     * @throws CancellationException if the thread is interrupted
     */
    public Findings sweep(long runs) {
        if (runs < 1) {
            throw new IllegalArgumentException("runs must be 1 or more, not " + runs);
        }
        Scene scene = new GraphScene(graph.build(), settings);
        SweepResult counts = checked(() -> new Sweep(scene, SeedRange.of(0, runs)).run());
        if (counts.runs() < runs) {
            throw new CancellationException("interrupted");
        }
        Long first = counts.firstFailingSeed();
        return new Findings(
                counts, first == null ? null : new Runner(scene).seeded(first).fault());
    }

    /** A change that fails is taken back. */
    private Simulation change(Runnable change) {
        GraphBuilder.Mark before = graph.mark();
        return checked(() -> {
            try {
                change.run();
                return this;
            } catch (RuntimeException e) {
                graph.rewind(before);
                throw e;
            }
        });
    }

    private static <T> T checked(Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** Each method is the option of the {@code task} command with that name. A view is {@code K} or {@code K[0:8]}. */
    public static final class TaskOptions {
        private final GraphBuilder graph;
        private final TaskBuilder task;

        private TaskOptions(GraphBuilder graph, TaskBuilder task) {
            this.graph = graph;
            this.task = task;
        }

        public TaskOptions in(String view) {
            return argument(Tag.INPUT, view);
        }

        public TaskOptions inout(String view) {
            return argument(Tag.INOUT, view);
        }

        public TaskOptions out(String view) {
            return argument(Tag.OUTPUT, view);
        }

        public TaskOptions alloc(String declaration) {
            task.allocate(Tensor.parse(declaration));
            return this;
        }

        public TaskOptions after(String... tasks) {
            task.after(tasks);
            return this;
        }

        public TaskOptions on(String cores) {
            task.on(Spelling.choose("kind of core", cores, Shape.values()));
            return this;
        }

        public TaskOptions blocks(int blocks) {
            task.blocks(blocks);
            return this;
        }

        public TaskOptions syncStart() {
            task.syncStart(true);
            return this;
        }

        public TaskOptions earlyResolve() {
            task.earlyResolve(true);
            return this;
        }

        private TaskOptions argument(Tag tag, String view) {
            task.argument(tag, graph.view(view));
            return this;
        }
    }
}
