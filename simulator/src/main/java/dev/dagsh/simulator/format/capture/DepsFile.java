package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.Overlap;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The records of a {@code deps.json} of any version, as they stand in it. They refer to one another by id. */
final class DepsFile {
    static final int NEWEST_VERSION = 3;

    /** A task. Only a file that dagsh saved has a {@code name}. */
    record TaskRecord(
            int line,
            long id,
            @Nullable String name,
            boolean manual,
            boolean earlyResolve,
            List<Integer> kernelIds,
            @Nullable String kernelName,
            @Nullable Integer blocks,
            @Nullable List<ArgumentRecord> arguments) {}

    record ArgumentRecord(int position, Tag tag, @Nullable ViewRecord view) {}

    record EdgeRecord(
            int line,
            long from,
            @Nullable String fromName,
            long to,
            int position,
            Edge.Source source,
            boolean retains,
            @Nullable Overlap overlap,
            @Nullable ViewRecord consumed,
            @Nullable ViewRecord produced) {}

    final List<TaskRecord> tasks = new ArrayList<>();
    final List<EdgeRecord> edges = new ArrayList<>();
    final Map<Long, TensorRecord> tensorsById = new HashMap<>();
    final Map<Long, TensorRecord> firstAtAddress = new HashMap<>();

    @Nullable
    String runtime;

    int version = NEWEST_VERSION;
    boolean mergedEdges;
    boolean marksManualDep;
    boolean hasFlags;

    private boolean hasTasks;
    private boolean hasEdges;
    private boolean hasBarePairs;
    private boolean viewsLost;

    private DepsFile() {}

    static DepsFile read(JsonReader json) {
        DepsFile file = new DepsFile();
        json.forEachField(key -> file.readField(key, json));
        if (!file.hasEdges || !(file.hasTasks || file.hasBarePairs || file.version == 1)) {
            throw new BadInputException("not a deps.json: it has no \"" + (file.hasEdges ? "tasks" : "edges") + "\"");
        }
        if (!file.hasTasks) {
            file.takeTasksFromEdges();
        }
        return file;
    }

    /** The ids of the tasks, and of the allocations that they wait for. */
    LongStream ids() {
        return LongStream.concat(
                tasks.stream().mapToLong(TaskRecord::id), edges.stream().mapToLong(EdgeRecord::from));
    }

    /** Whether the file says which views every task was given. */
    boolean hasViews() {
        return hasTasks && !viewsLost && tasks.stream().allMatch(DepsFile::hasViews);
    }

    private static boolean hasViews(TaskRecord task) {
        List<ArgumentRecord> arguments = task.arguments();
        return arguments != null && arguments.stream().allMatch(each -> each.tag() == Tag.ALLOC || each.view() != null);
    }

    private void readField(String key, JsonReader json) {
        switch (key.toLowerCase(Locale.ROOT)) {
            case "runtime", "dagsh_runtime" -> runtime = json.value().asString();
            case "version" -> version = json.value().asInt();
            case "dagsh_marks_manual_dep" -> marksManualDep = json.value().asBoolean();
            case "dagsh_merged_edges" -> mergedEdges = json.value().asBoolean();
            case "dagsh_has_views" -> viewsLost = !json.value().asBoolean();
            case "tensors" -> json.forEachElement(() -> addTensor(TensorRecord.read(json.value())));
            case "tasks" -> {
                hasTasks = true;
                json.forEachElement(() -> addTask(readTask(json.line(), json.value())));
            }
            case "edges" -> {
                hasEdges = true;
                json.forEachElement(() -> edges.add(
                        json.atArray() ? readPair(json.line(), json.value()) : readEdge(json.line(), json.value())));
            }
            default -> {}
        }
    }

    private void addTask(TaskRecord task) {
        if (tasks.size() == GraphBuilder.MAX_TASKS) {
            throw new BadInputException("the capture is past the limit of 2,000,000 tasks");
        }
        tasks.add(task);
    }

    private void addTensor(TensorRecord tensor) {
        TensorRecord earlier = tensorsById.putIfAbsent(tensor.id, tensor);
        if (earlier != null && (earlier.address != tensor.address || earlier.version != tensor.version)) {
            throw new BadInputException("tensor id " + Long.toUnsignedString(tensor.id) + " is used for two buffers");
        }
        firstAtAddress.putIfAbsent(tensor.address, tensor);
    }

    private static TaskRecord readTask(int line, JsonValue task) {
        List<Integer> kernelIds = task.get("kernel_ids", ids -> List.copyOf(ids.asList(JsonValue::asInt)), List.of());
        if (!kernelIds.isEmpty() && kernelIds.size() != 3) {
            throw new BadInputException("\"kernel_ids\" must have three ids (AIC, AIV0, AIV1), not " + kernelIds);
        }
        return new TaskRecord(
                line,
                task.get("task_id").asUnsigned(),
                task.find("dagsh_name", JsonValue::asString),
                task.get("scope", DepsFile::isManual, false),
                task.get("early_dispatch", JsonValue::asBoolean, false),
                kernelIds,
                task.find("dagsh_kernel", JsonValue::asString),
                task.find("block_num", JsonValue::asInt),
                task.find("args", DepsFile::readArguments));
    }

    private static boolean isManual(JsonValue scope) {
        return switch (word(scope)) {
            case "manual" -> true;
            case "auto" -> false;
            default -> throw new BadInputException("\"scope\" must be auto or manual, not '" + scope.asString() + "'");
        };
    }

    private static List<ArgumentRecord> readArguments(JsonValue list) {
        List<ArgumentRecord> arguments = new ArrayList<>(list.elements().size());
        for (JsonValue argument : list.elements()) {
            Tag tag = readTag(argument.get("type"));
            ViewRecord view = tag == Tag.ALLOC ? null : ViewRecord.ofArgument(argument);
            arguments.add(new ArgumentRecord(argument.get("idx", JsonValue::asInt, arguments.size()), tag, view));
        }
        return arguments;
    }

    private static Tag readTag(JsonValue type) {
        return switch (word(type)) {
            case "input" -> Tag.INPUT;
            case "inout" -> Tag.INOUT;
            case "output" -> Tag.ALLOC;
            case "output_existing" -> Tag.OUTPUT_EXISTING;
            case "unknown", "no_dep" -> Tag.NO_DEP;
            default ->
                throw new BadInputException("unknown argument type '" + type.asString()
                        + "'; expected INPUT, INOUT, OUTPUT, OUTPUT_EXISTING or UNKNOWN");
        };
    }

    private EdgeRecord readEdge(int line, JsonValue edge) {
        hasFlags |= edge.has("flags");
        Edge.Source source = edge.get("source", DepsFile::readSource, Edge.Source.EXPLICIT);
        return new EdgeRecord(
                line,
                edge.get("pred").asUnsigned(),
                edge.find("dagsh_pred", JsonValue::asString),
                edge.get("succ").asUnsigned(),
                edge.get("arg", JsonValue::asInt, -1),
                source,
                edge.get(
                        "flags",
                        flags -> flags.asList(DepsFile::word).contains("retain"),
                        source != Edge.Source.TENSORMAP),
                edge.find("overlap", DepsFile::readOverlap),
                ViewRecord.ofConsumer(edge),
                ViewRecord.ofProducer(edge));
    }

    private static Edge.Source readSource(JsonValue source) {
        return switch (word(source)) {
            case "explicit" -> Edge.Source.EXPLICIT;
            case "creator" -> Edge.Source.CREATOR;
            case "tensormap" -> Edge.Source.TENSORMAP;
            default -> Spelling.choose("edge source", source.asString(), Edge.Source.values());
        };
    }

    private static Overlap readOverlap(JsonValue overlap) {
        return switch (word(overlap)) {
            case "covered" -> Overlap.COVERED;
            case "other" -> Overlap.OTHER;
            default -> Spelling.choose("overlap", overlap.asString(), Overlap.values());
        };
    }

    /** An edge of version 1, which is all that such a file has. */
    private EdgeRecord readPair(int line, JsonValue pair) {
        List<Long> ids = pair.asList(JsonValue::asUnsigned);
        if (ids.size() != 2) {
            throw new BadInputException("an edge must be [pred, succ], but this has " + ids.size() + " ids");
        }
        hasBarePairs = true;
        return new EdgeRecord(line, ids.get(0), null, ids.get(1), -1, Edge.Source.EXPLICIT, true, null, null, null);
    }

    private void takeTasksFromEdges() {
        Set<Long> ids = new TreeSet<>(Long::compareUnsigned);
        for (EdgeRecord edge : edges) {
            ids.add(edge.from());
            ids.add(edge.to());
        }
        ids.forEach(id -> addTask(new TaskRecord(1, id, null, false, false, List.of(), null, null, null)));
    }

    private static String word(JsonValue value) {
        return value.asString().strip().toLowerCase(Locale.ROOT);
    }

    static DType readDType(JsonValue dtype) {
        return DType.parse(dtype.asString());
    }
}
