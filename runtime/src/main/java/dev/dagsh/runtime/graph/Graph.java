package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.timing.Timing;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import java.util.List;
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
}
