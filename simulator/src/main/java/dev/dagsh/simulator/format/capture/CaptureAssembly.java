package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.RecordedEdge;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.format.capture.DepsFile.ArgumentRecord;
import dev.dagsh.simulator.format.capture.DepsFile.EdgeRecord;
import dev.dagsh.simulator.format.capture.DepsFile.TaskRecord;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Turns the records of a {@code deps.json} into a graph, and refuses records that do not fit together. */
final class CaptureAssembly {
    private final DepsFile file;
    private final String fileName;
    private final KernelNames kernelNames;
    private final Allocations allocations;
    private final Long2IntOpenHashMap taskById = new Long2IntOpenHashMap();
    private final List<String> names = new ArrayList<>();
    private final List<List<EdgeRecord>> edgesInto = new ArrayList<>();

    private CaptureAssembly(DepsFile file, String fileName, KernelNames kernelNames) {
        this.file = file;
        this.fileName = fileName;
        this.kernelNames = kernelNames;
        this.allocations = new Allocations(file);
        taskById.defaultReturnValue(-1);
    }

    static Graph assemble(DepsFile file, String fileName, KernelNames kernelNames) {
        return new CaptureAssembly(file, fileName, kernelNames).assemble();
    }

    private Graph assemble() {
        file.tasks.forEach(this::index);
        file.edges.forEach(this::index);
        IntList order = inFile(() -> SubmitOrder.of(names.size(), this::producers, names::get));
        List<Task> tasks = order.intStream().mapToObj(this::task).toList();
        return inFile(() -> {
            GraphBuilder graph = new GraphBuilder(new Capture(
                    file.hasViews(), file.mergedEdges, file.marksManualDep, allocations.addressByName(), null));
            allocations.tensors().forEach(graph::declare);
            for (int i = 0; i < tasks.size(); i++) {
                graph.beginScope(file.tasks.get(order.getInt(i)).manual());
                graph.submit(tasks.get(i));
                graph.endScope();
            }
            return graph.build();
        });
    }

    private void index(TaskRecord task) {
        int earlier = taskById.put(task.id(), names.size());
        if (earlier >= 0) {
            throw new BadInputException(fileName + ":" + task.line() + ": task id " + spell(task.id())
                    + " is used twice, by tasks[" + earlier + "] and tasks[" + names.size() + "]");
        }
        names.add(Objects.requireNonNullElseGet(task.name(), () -> Origin.nameOf(task.id())));
        edgesInto.add(new ArrayList<>(0));
    }

    private void index(EdgeRecord edge) {
        int consumer = taskById.get(edge.to());
        if (consumer < 0) {
            throw new BadInputException(fileName + ":" + edge.line() + ": an edge has the unknown succ "
                    + spell(edge.to()) + ", which is not in \"tasks\"");
        }
        edgesInto.get(consumer).add(edge);
    }

    private int[] producers(int task) {
        return edgesInto.get(task).stream()
                .mapToInt(edge -> taskById.get(edge.from()))
                .filter(producer -> producer >= 0)
                .toArray();
    }

    private Task task(int index) {
        TaskRecord record = file.tasks.get(index);
        try {
            return task(record, names.get(index), edgesInto.get(index));
        } catch (BadInputException e) {
            throw e.at(fileName + ":" + record.line() + ": task " + spell(record.id()));
        }
    }

    private Task task(TaskRecord record, String name, List<EdgeRecord> edges) {
        TaskBuilder task = Task.builder(name).earlyResolve(record.earlyResolve());
        task.blocks(Objects.requireNonNullElse(record.blocks(), 1));
        if (!record.kernelIds().isEmpty()) {
            task.lanes(lanes(record.kernelIds()));
        }
        for (EdgeRecord edge : edges) {
            if (edge.source() == Edge.Source.CREATOR && edge.consumed() != null) {
                allocations.created(edge.consumed(), edge.from());
            }
        }
        List<Integer> positions = new ArrayList<>();
        List<Integer> outputs = new ArrayList<>();
        for (ArgumentRecord argument : Objects.requireNonNullElse(record.arguments(), List.<ArgumentRecord>of())) {
            if (argument.view() != null) {
                addArgument(task, argument, argument.view());
                positions.add(argument.position());
            } else if (argument.tag() == Tag.ALLOC) {
                outputs.add(argument.position());
            }
        }
        // The kernel ids in a file that dagsh saved have nothing to do with a name map that lies beside it.
        boolean saved = record.name() != null || record.kernelName() != null;
        return task.origin(new Origin(
                        record.id(),
                        record.kernelIds(),
                        saved ? record.kernelName() : kernelNames.of(record.kernelIds()),
                        record.blocks() != null,
                        positions,
                        outputs,
                        edges.stream().map(this::edge).toList()))
                .build();
    }

    private void addArgument(TaskBuilder task, ArgumentRecord argument, ViewRecord view) {
        try {
            task.argument(argument.tag(), allocations.resolve(view));
        } catch (BadInputException e) {
            throw e.at("argument " + argument.position());
        }
    }

    private RecordedEdge edge(EdgeRecord edge) {
        int producer = taskById.get(edge.from());
        String from = producer >= 0
                ? names.get(producer)
                : Objects.requireNonNullElseGet(edge.fromName(), () -> Origin.nameOf(edge.from()));
        try {
            return new RecordedEdge(
                    from,
                    edge.from(),
                    edge.source(),
                    edge.retains(),
                    edge.position(),
                    edge.overlap(),
                    edge.consumed() == null ? null : allocations.resolve(edge.consumed()),
                    edge.produced() == null ? null : allocations.resolve(edge.produced()));
        } catch (BadInputException e) {
            throw e.at("its edge from " + from + " on line " + edge.line());
        }
    }

    private static int lanes(List<Integer> kernelIds) {
        int lanes = 0;
        for (int lane = 0; lane < kernelIds.size(); lane++) {
            lanes |= kernelIds.get(lane) >= 0 ? 1 << lane : 0;
        }
        return lanes;
    }

    /** An id both as the file has it and as dagsh shows it. */
    private static String spell(long id) {
        return Long.toUnsignedString(id) + " (" + Origin.nameOf(id) + ")";
    }

    private <T> T inFile(Supplier<T> step) {
        try {
            return step.get();
        } catch (BadInputException e) {
            throw e.at(fileName);
        }
    }
}
