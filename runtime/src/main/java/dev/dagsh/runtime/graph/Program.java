package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What can be read of a graph, be it finished or still being built. */
public sealed interface Program permits Graph, GraphBuilder {
    /** The tasks, numbered from 0 in submit order. */
    List<Task> tasks();

    /** Every tensor, declared or allocated, oldest first. */
    List<Tensor> tensors();

    /** The tensors that exist before the run: those that no task allocates. */
    default List<Tensor> declaredTensors() {
        Set<Tensor> allocated = new HashSet<>();
        tasks().forEach(task -> allocated.addAll(task.allocations()));
        return tensors().stream().filter(tensor -> !allocated.contains(tensor)).toList();
    }

    /** What the orchestrator does, in order. Scopes that are open at the end close with the run. */
    List<Op> ops();

    /** The number of the task with this name, or -1. */
    int indexOf(String name);

    /** Null unless the graph was loaded from a capture, whose edges are recorded and not inferred. */
    @Nullable
    Capture capture();

    /** How to show the producer with this name, which need not be a task. */
    default String label(String name) {
        int task = indexOf(name);
        return task < 0 ? name : tasks().get(task).label();
    }

    /**
     * The name that a word stands for. Spaces around it, as after a comma, count unless only a task without them exists.
     * A captured task also answers to the name that an earlier release showed.
     */
    default String nameOf(String word) {
        if (indexOf(word) >= 0) {
            return word;
        }
        String name = capture() == null || indexOf(word.strip()) >= 0 ? word.strip() : Origin.renamed(word.strip());
        return indexOf(name) >= 0 ? name : word;
    }

    /** The number of the task with this name. Refuses an unknown one. */
    default int require(String name) {
        int task = indexOf(nameOf(name));
        if (task < 0) {
            List<String> names = tasks().stream().map(Task::name).toList();
            throw new BadInputException("unknown task '" + name + "'" + Spelling.suggest(name, names));
        }
        return task;
    }
}
