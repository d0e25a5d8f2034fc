package dev.dagsh.kernel;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Submits kernels to a graph, a task for each launch. */
public final class KernelTasks {
    private final GraphBuilder graph;
    private final Map<String, Tensor> declared = new HashMap<>();
    private final Map<String, Integer> launchCounts = new HashMap<>();

    private KernelTasks(GraphBuilder graph) {
        this.graph = graph;
        graph.tensors().forEach(tensor -> declared.put(tensor.name(), tensor));
    }

    /** An array that has the name of a tensor in the graph is that tensor. A kernel that may or may not split adds nothing. */
    public static void submit(List<KernelReport> kernels, GraphBuilder graph) {
        KernelTasks tasks = new KernelTasks(graph);
        kernels.stream()
                .filter(kernel -> !kernel.depends())
                .forEach(kernel -> tasks.submit(kernel.name(), kernel.foremost()));
    }

    private void submit(String kernelName, Outcome kernel) {
        List<String> names = freeNames(kernelName, kernel);
        for (int i = 0; i < names.size(); i++) {
            TaskBuilder task = Task.builder(names.get(i));
            for (Outcome.Access access : kernel.launches().get(i).accesses()) {
                Tensor tensor =
                        declared.computeIfAbsent(access.buffer().name(), unused -> graph.declare(access.buffer()));
                // A write may leave part of the buffer as it was, so it must follow the writer before it.
                task.argument(access.writes() ? Tag.INOUT : Tag.INPUT, tensor.whole());
            }
            graph.submit(task.build());
        }
    }

    /** {@code step.0}, {@code step.1}, or {@code step} if it is whole. A second kernel of that name is {@code step_2}. */
    private List<String> freeNames(String kernelName, Outcome kernel) {
        while (true) {
            int count = launchCounts.merge(kernelName, 1, Integer::sum);
            String stem = count == 1 ? kernelName : kernelName + "_" + count;
            List<String> names = IntStream.range(0, kernel.launches().size())
                    .mapToObj(number -> kernel.splits() ? stem + "." + number : stem)
                    .toList();
            if (names.stream().allMatch(name -> graph.indexOf(name) < 0)) {
                return names;
            }
        }
    }
}
