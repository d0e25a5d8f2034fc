package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.runtime.timing.BlockTimes;
import dev.dagsh.runtime.timing.Timing;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An immutable program of submits, scopes and map edits. {@link GraphBuilder} makes one. */
public final class Graph implements Program {
    private final List<Task> tasks;
    private final List<Tensor> tensors;
    private final List<Op> ops;
    private final Object2IntMap<String> taskNumbers;
    private final @Nullable Capture capture;
    private volatile @Nullable String hash;

    Graph(Program program, Object2IntMap<String> taskNumbers) {
        this.tasks = List.copyOf(program.tasks());
        this.tensors = List.copyOf(program.tensors());
        this.ops = List.copyOf(program.ops());
        this.capture = program.capture();
        this.taskNumbers = taskNumbers;
    }

    private Graph(Graph same, List<Task> tasks, @Nullable Capture capture) {
        this.tasks = List.copyOf(tasks);
        this.tensors = same.tensors;
        this.ops = same.ops;
        this.capture = capture;
        this.taskNumbers = same.taskNumbers;
    }

    /** The same program, with each task in another form. Its name and what it allocates must be as they were. */
    public Graph with(List<Task> changed, @Nullable Capture changedCapture) {
        return new Graph(this, changed, changedCapture);
    }

    /** A capture that remembers this graph through all edits, with the rest of {@link Capture.Loaded}. */
    public Graph asLoaded(Settings settings, @Nullable String guess) {
        return with(tasks, Objects.requireNonNull(capture).with(new Capture.Loaded(this, settings, guess)));
    }

    @Override
    public List<Task> tasks() {
        return tasks;
    }

    @Override
    public List<Tensor> tensors() {
        return tensors;
    }

    @Override
    public List<Op> ops() {
        return ops;
    }

    @Override
    public int indexOf(String name) {
        return taskNumbers.getOrDefault(name, -1);
    }

    @Override
    public @Nullable Capture capture() {
        return capture;
    }

    /** What a real run of it measured, if it is a capture that came with timing. */
    public @Nullable Timing timing() {
        return capture == null ? null : capture.timing();
    }

    /**
     * The measured times of a task's blocks, or none. Such a task has their mean as its duration, and keeps them for as
     * long as nobody gives it another.
     */
    public BlockTimes blockTimes(int task) {
        Timing timing = timing();
        BlockTimes times = timing == null ? BlockTimes.NONE : timing.tasks().get(task);
        return times.meanNanos() == tasks.get(task).durationNanos() ? times : BlockTimes.NONE;
    }

    /** A capture as it was before any edit. Null for a graph that was built. */
    public Capture.@Nullable Loaded loaded() {
        return capture == null ? null : capture.loaded();
    }

    /** Whether it is a capture that has been changed since it was loaded. */
    public boolean isEdited() {
        Capture.Loaded loaded = loaded();
        return loaded != null && !loaded.graph().tasks.equals(tasks);
    }

    /** Sixteen hex digits that are the same for the same graph, on any machine. Kernels' code takes no part. */
    public String hash() {
        String known = hash;
        if (known == null) {
            known = GraphHash.of(this);
            hash = known;
        }
        return known;
    }

    /** Refuses a graph that cannot run yet, because a {@code --waits-for} names a task that never came. */
    public void requireRunnable() {
        for (Task task : tasks) {
            String awaited = task.waitsFor();
            if (awaited != null) {
                try {
                    require(awaited);
                } catch (BadInputException e) {
                    throw e.at("task " + task.name() + " --waits-for");
                }
            }
        }
    }

    /** Whether any kernel signals or waits on a counter or at a barrier, or the orchestrator waits for data. */
    public boolean hasWaits() {
        return ops().stream().anyMatch(Op.Access.class::isInstance)
                || tasks().stream()
                        .flatMap(task -> task.kept().stream())
                        .anyMatch(use -> use.option().isInKernel());
    }

    /** What each task's predicate reads, or null. Ask once for all of a graph's tasks. */
    public Function<Task, @Nullable View> predicates() {
        Map<String, Tensor> byName = tensors().stream().collect(Collectors.toMap(Tensor::name, tensor -> tensor));
        return task -> {
            String view = task.option(TaskOption.IF);
            return view == null ? null : View.parse(view, name -> Objects.requireNonNull(byName.get(name)));
        };
    }
}
