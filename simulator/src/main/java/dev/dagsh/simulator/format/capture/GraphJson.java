package dev.dagsh.simulator.format.capture;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A whole graph, built or captured, and settings, as JSON that reads back to the same. Only a kernel's code is left
 * out. A graph is an array of steps, each an object with an {@code op}, that rebuild it in order.
 */
public final class GraphJson {
    private GraphBuilder builder = new GraphBuilder();
    private @Nullable JsonValue loaded;

    private GraphJson() {}

    public static void writeSettings(JsonGenerator json, Settings settings) throws IOException {
        json.writeStartObject();
        for (Map.Entry<String, String> setting : settings.texts().entrySet()) {
            json.writeStringField(setting.getKey(), setting.getValue());
        }
        json.writeEndObject();
    }

    public static Settings readSettings(JsonValue json) {
        Settings settings = Settings.DEFAULT;
        for (JsonValue field : json.fields()) {
            Setting setting = Setting.named(field.key());
            if (!field.asString().equals(setting.initial())) {
                settings = settings.with(setting, field.asString());
            }
        }
        return settings;
    }

    public static void write(JsonGenerator json, Graph graph) throws IOException {
        json.writeStartArray();
        Capture capture = graph.capture();
        if (capture != null) {
            writeCapture(json, capture, graph);
        }
        for (Tensor tensor : graph.declaredTensors()) {
            begin(json, "tensor");
            json.writeStringField("name", tensor.name());
            json.writeFieldName("shape");
            json.writeArray(tensor.shape(), 0, tensor.shape().length);
            json.writeStringField("dtype", tensor.dtype().toString());
            TaskJson.writeFlag(json, "manualDep", tensor.manualDep());
            double[] data = tensor.data();
            if (data != null) {
                json.writeFieldName("data");
                json.writeArray(data, 0, data.length);
            }
            json.writeEndObject();
        }
        OpWriter ops = new OpWriter(json, graph);
        for (Op op : graph.ops()) {
            op.accept(ops);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeCapture(JsonGenerator json, Capture capture, Graph graph) throws IOException {
        begin(json, "capture");
        json.writeBooleanField("hasViews", capture.hasViews());
        TaskJson.writeFlag(json, "mergedEdges", capture.mergedEdges());
        TaskJson.writeFlag(json, "marksManualDep", capture.marksManualDep());
        json.writeObjectFieldStart("addresses");
        for (Tensor tensor : graph.tensors()) {
            json.writeStringField(tensor.name(), Long.toUnsignedString(capture.address(tensor)));
        }
        json.writeEndObject();
        Timing timing = capture.timing();
        if (timing != null) {
            json.writeFieldName("timing");
            TimingJson.write(json, timing);
        }
        Capture.Loaded loaded = capture.loaded();
        if (loaded != null) {
            writeLoaded(json, loaded, graph.isEdited());
        }
        json.writeEndObject();
    }

    private record OpWriter(JsonGenerator json, Graph graph) implements Op.Visitor<IOException> {
        @Override
        public void submit(Op.Submit op) throws IOException {
            begin(json, "task");
            TaskJson.writeFields(json, graph.tasks().get(op.task()));
        }

        @Override
        public void beginScope(Op.BeginScope op) throws IOException {
            begin(json, "scope-begin");
            TaskJson.writeFlag(json, "manual", op.manual());
        }

        @Override
        public void endScope() throws IOException {
            begin(json, "scope-end");
        }

        @Override
        public void nextRun() throws IOException {
            begin(json, "next-run");
        }

        @Override
        public void access(Op.Access op) throws IOException {
            begin(json, op.verb());
            json.writeStringField("view", op.view().toString());
        }

        @Override
        public void mapInsert(Op.MapInsert op) throws IOException {
            begin(json, "map-insert");
            json.writeStringField("view", op.view().toString());
            json.writeStringField("task", op.owner());
            json.writeNumberField("run", op.run());
        }

        @Override
        public void mapErase(Op.MapErase op) throws IOException {
            begin(json, "map-erase");
            json.writeStringField("tensor", op.tensor().name());
            TaskJson.writeText(json, "task", op.owner());
            json.writeNumberField("run", op.run());
        }
    }

    private static void writeLoaded(JsonGenerator json, Capture.Loaded loaded, boolean edited) throws IOException {
        json.writeObjectFieldStart("loaded");
        json.writeObjectFieldStart("settings");
        for (Setting setting : Setting.values()) {
            TaskJson.writeText(
                    json,
                    setting.key(),
                    loaded.settings().isSet(setting) ? loaded.settings().text(setting) : null);
        }
        json.writeEndObject();
        TaskJson.writeText(json, "guess", loaded.guess());
        if (edited) {
            json.writeFieldName("graph");
            write(json, loaded.graph());
        }
        json.writeEndObject();
    }

    private static void begin(JsonGenerator json, String op) throws IOException {
        json.writeStartObject();
        json.writeStringField("op", op);
    }

    /** Reads the graph that the reader stands at. */
    public static Graph read(JsonReader json) {
        GraphJson reading = new GraphJson();
        json.forEachElement(() -> reading.apply(json.value()));
        return reading.finish();
    }

    private Graph finish() {
        Graph graph = builder.build();
        Timing timing = graph.timing();
        if (timing != null && timing.tasks().size() != graph.tasks().size()) {
            throw new BadInputException("the timing is of " + timing.tasks().size() + " tasks, and the graph has "
                    + graph.tasks().size());
        }
        return loaded == null ? graph : withLoaded(graph, loaded);
    }

    private static Graph withLoaded(Graph graph, JsonValue loaded) {
        Graph original = graph;
        if (loaded.has("graph")) {
            GraphJson reading = new GraphJson();
            loaded.get("graph").elements().forEach(reading::apply);
            original = reading.finish();
        }
        Capture.Loaded asLoaded = new Capture.Loaded(
                original, readSettings(loaded.get("settings")), loaded.find("guess", JsonValue::asString));
        return graph.with(graph.tasks(), Objects.requireNonNull(graph.capture()).with(asLoaded));
    }

    private void apply(JsonValue step) {
        String op = step.get("op").asString();
        switch (op) {
            case "capture" -> startCapture(step);
            case "tensor" -> builder.declare(tensor(step));
            case "task" -> builder.submit(TaskJson.read(step, builder));
            case "scope-begin" -> builder.beginScope(TaskJson.readFlag(step, "manual"));
            case "scope-end" -> builder.endScope();
            case "next-run" -> builder.nextRun();
            case "get", "put" ->
                builder.access(new Op.Access(builder.view(step.get("view").asString()), op.equals("put")));
            case "map-insert" ->
                builder.mapInsert(
                        builder.view(step.get("view").asString()),
                        step.get("task").asString(),
                        step.get("run").asInt());
            case "map-erase" ->
                builder.mapErase(
                        builder.tensor(step.get("tensor").asString()),
                        step.find("task", JsonValue::asString),
                        step.get("run").asInt());
            default -> throw new BadInputException("unknown op '" + op + "'; a newer dagsh may have written the file");
        }
    }

    private static Tensor tensor(JsonValue step) {
        Tensor tensor = new Tensor(
                step.get("name").asString(),
                step.get("shape").asLongs(),
                DType.parse(step.get("dtype").asString()),
                TaskJson.readFlag(step, "manualDep"));
        return step.has("data")
                ? tensor.withData(step.get("data").elements().stream()
                        .mapToDouble(JsonValue::asAnyDouble)
                        .toArray())
                : tensor;
    }

    private void startCapture(JsonValue step) {
        if (!builder.ops().isEmpty() || !builder.tensors().isEmpty()) {
            throw new BadInputException("the capture step must come first");
        }
        loaded = step.find("loaded");
        Map<String, Long> addresses = new HashMap<>();
        step.get("addresses").fields().forEach(address -> addresses.put(address.key(), address.asUnsigned()));
        builder = new GraphBuilder(new Capture(
                step.get("hasViews").asBoolean(),
                TaskJson.readFlag(step, "mergedEdges"),
                TaskJson.readFlag(step, "marksManualDep"),
                addresses,
                step.find("timing", TimingJson::read)));
    }
}
