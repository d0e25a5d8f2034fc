package dev.dagsh.simulator.format.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.RecordedEdge;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.simulator.format.files.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes today's form of {@code deps.json}. Names and other things that the form has no place for go under keys that
 * start with {@code dagsh_}, which other readers pass over.
 */
public final class DepsWriter {
    private static final int LANES = 3;

    private record Version(long address, int version) {}

    private record Listed(int id, Tensor tensor) {}

    private final JsonGenerator json;
    private final Plan plan;
    private final RuntimeKind runtime;
    private final AsRecorded recording;
    private final Map<Tensor, Long> addresses = new HashMap<>();
    private final Map<Version, Listed> listed = new LinkedHashMap<>();

    private DepsWriter(JsonGenerator json, Plan plan, RuntimeKind runtime) {
        this.json = json;
        this.plan = plan;
        this.runtime = runtime;
        this.recording = new AsRecorded(plan);
        Capture capture = plan.graph().capture();
        for (Tensor tensor : plan.graph().tensors()) {
            addresses.put(tensor, capture != null ? capture.address(tensor) : (addresses.size() + 1L) << Integer.SIZE);
        }
    }

    public static void write(Writer out, Plan plan, RuntimeKind runtime) throws IOException {
        JsonWriter.write(out, json -> new DepsWriter(json, plan, runtime).writeFile());
    }

    private void writeFile() throws IOException {
        Graph graph = plan.graph();
        Capture capture = graph.capture();
        json.writeStartObject();
        switch (runtime) {
            case HBG -> json.writeStringField("runtime", "host_build_graph");
            case TMR -> json.writeStringField("runtime", "tensormap_and_ringbuffer");
            // The real viewer refuses any runtime but a chip's.
            case HOST -> json.writeStringField("dagsh_runtime", "host");
        }
        json.writeBooleanField("dagsh_merged_edges", capture == null || capture.mergedEdges());
        json.writeBooleanField("dagsh_marks_manual_dep", capture == null || capture.marksManualDep());
        json.writeBooleanField("dagsh_has_views", capture == null || capture.hasViews());
        json.writeArrayFieldStart("tasks");
        for (int task = 0; task < graph.tasks().size(); task++) {
            writeTask(task, graph.tasks().get(task));
        }
        json.writeEndArray();
        json.writeArrayFieldStart("edges");
        for (int task = 0; task < graph.tasks().size(); task++) {
            for (RecordedEdge edge : recording.edgesInto(task)) {
                writeEdge(edge, recording.id(task));
            }
        }
        json.writeEndArray();
        json.writeArrayFieldStart("tensors");
        for (Map.Entry<Version, Listed> entry : listed.entrySet()) {
            writeTensor(entry.getKey(), entry.getValue());
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeTask(int number, Task task) throws IOException {
        Origin origin = task.origin();
        json.writeStartObject();
        writeUnsigned("task_id", recording.id(number));
        writeText("dagsh_name", origin != null && task.name().equals(Origin.nameOf(origin.id())) ? null : task.name());
        writeText("dagsh_kernel", task.kernelName());
        json.writeStringField("scope", plan.isManual(number) ? "manual" : "auto");
        json.writeBooleanField("early_dispatch", task.earlyResolve());
        writeNumbers(
                "kernel_ids",
                IntStream.range(0, LANES)
                        .mapToLong(lane -> kernelId(task, lane))
                        .toArray());
        if (origin == null || origin.blocksRecorded() || task.blocks() > 1) {
            json.writeNumberField("block_num", task.blocks());
        }
        Map<Integer, @Nullable Argument> byPosition = new TreeMap<>();
        for (int i = 0; i < task.arguments().size(); i++) {
            Argument argument = task.arguments().get(i);
            // To the host, an allocated tensor is an OUTPUT like any other.
            boolean creates = argument.tag() == Tag.ALLOC && runtime != RuntimeKind.HOST;
            byPosition.put(origin == null ? i : origin.positions().get(i), creates ? null : argument);
        }
        (origin == null ? List.<Integer>of() : origin.outputs()).forEach(position -> byPosition.put(position, null));
        json.writeArrayFieldStart("args");
        for (Map.Entry<Integer, @Nullable Argument> entry : byPosition.entrySet()) {
            writeArgument(entry.getKey(), entry.getValue());
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    /** The recorded kernel where there is one. A built task, or a lane that an edit has added, runs kernel 0. */
    private int kernelId(Task task, int lane) {
        Origin origin = task.origin();
        // The timing makes a dummy of a task that was skipped, and gives a core to one that replays a graph.
        Capture.Loaded loaded = plan.graph().loaded();
        if (origin != null
                && origin.kernelIds().size() == LANES
                && loaded != null
                && loaded.graph()
                                .tasks()
                                .get(loaded.graph().indexOf(task.name()))
                                .lanes()
                        == task.lanes()) {
            return origin.kernelIds().get(lane);
        }
        if ((task.lanes() & (1 << lane)) == 0) {
            return -1;
        }
        return origin == null || origin.kernelIds().size() != LANES
                ? 0
                : Math.max(0, origin.kernelIds().get(lane));
    }

    /** A null argument is the OUTPUT that creates a tensor, of which the file has no view. */
    private void writeArgument(int position, @Nullable Argument argument) throws IOException {
        json.writeStartObject();
        json.writeNumberField("idx", position);
        if (argument == null) {
            json.writeStringField("type", "OUTPUT");
        } else {
            json.writeStringField(
                    "type",
                    switch (argument.tag()) {
                        case INPUT -> "INPUT";
                        case INOUT -> "INOUT";
                        case OUTPUT, OUTPUT_EXISTING, ALLOC -> "OUTPUT_EXISTING";
                        case NO_DEP -> "UNKNOWN";
                    });
            writeView("", argument.view());
        }
        json.writeEndObject();
    }

    private void writeEdge(RecordedEdge edge, long to) throws IOException {
        json.writeStartObject();
        writeUnsigned("pred", edge.fromId());
        boolean named =
                edge.from().equals(Origin.nameOf(edge.fromId())) || plan.graph().indexOf(edge.from()) >= 0;
        writeText("dagsh_pred", named ? null : edge.from());
        writeUnsigned("succ", to);
        json.writeNumberField("arg", edge.position());
        json.writeStringField("source", edge.source().toString());
        json.writeFieldName("flags");
        json.writeArray(new String[] {"wait", "retain"}, 0, edge.retains() ? 2 : 1);
        writeText("overlap", edge.overlap() == null ? null : Spelling.of(edge.overlap()));
        if (edge.consumed() != null) {
            writeView("consumer_", edge.consumed());
        }
        if (edge.produced() != null) {
            writeGeometry("producer_", edge.produced());
        }
        json.writeEndObject();
    }

    private void writeView(String prefix, View view) throws IOException {
        Version version = new Version(Objects.requireNonNull(addresses.get(view.tensor())), view.version());
        Listed tensor = listed.computeIfAbsent(version, unlisted -> new Listed(listed.size() + 1, view.tensor()));
        writeUnsigned("tensor_id", tensor.id());
        json.writeStringField(prefix + "dtype", view.dtype().captureName());
        writeGeometry(prefix, view);
    }

    private void writeGeometry(String prefix, View view) throws IOException {
        writeNumbers(prefix + "shape", view.shape());
        writeUnsigned(prefix + "start_offset", view.offset());
        writeNumbers(prefix + "strides", view.strides());
    }

    private void writeTensor(Version version, Listed entry) throws IOException {
        Tensor tensor = entry.tensor();
        json.writeStartObject();
        writeUnsigned("tensor_id", entry.id());
        writeUnsigned("buffer_addr", version.address());
        json.writeNumberField("version", version.version());
        json.writeStringField("dtype", tensor.dtype().captureName());
        writeUnsigned("buffer_numel", tensor.elements());
        json.writeStringField("dagsh_name", tensor.name());
        writeNumbers("dagsh_shape", tensor.shape());
        if (plan.isManual(tensor)) {
            json.writeBooleanField("dagsh_manual_dep", true);
        }
        json.writeEndObject();
    }

    private void writeUnsigned(String key, long value) throws IOException {
        json.writeStringField(key, Long.toUnsignedString(value));
    }

    private void writeNumbers(String key, long[] values) throws IOException {
        json.writeFieldName(key);
        json.writeArray(values, 0, values.length);
    }

    private void writeText(String key, @Nullable String text) throws IOException {
        if (text != null) {
            json.writeStringField(key, text);
        }
    }
}
