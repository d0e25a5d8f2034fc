package dev.dagsh.simulator.format.capture;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.RecordedEdge;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.tensor.Overlap;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A task's step in {@link GraphJson}. Flags that are off and lists that are empty are left out. */
final class TaskJson {
    private TaskJson() {}

    static void writeFields(JsonGenerator json, Task task) throws IOException {
        json.writeStringField("name", task.name());
        json.writeArrayFieldStart("args");
        for (Argument argument : task.arguments()) {
            View view = argument.view();
            json.writeStartObject();
            json.writeStringField("tag", Spelling.of(argument.tag()));
            json.writeStringField(
                    "view", argument.tag() == Tag.ALLOC ? view.tensor().declaration() : view.toString());
            json.writeEndObject();
        }
        json.writeEndArray();
        if (!task.after().isEmpty()) {
            json.writeFieldName("after");
            json.writeArray(task.after().toArray(String[]::new), 0, task.after().size());
        }
        json.writeNumberField("lanes", task.lanes());
        json.writeNumberField("blocks", task.blocks());
        json.writeNumberField("durationNanos", task.durationNanos());
        writeFlag(json, "syncStart", task.syncStart());
        writeFlag(json, "earlyResolve", task.earlyResolve());
        writeNumbers(json, "workers", task.workers());
        writeFlag(json, "fails", task.fails());
        writeFlag(json, "deferred", task.deferred());
        writeText(json, "waitsFor", task.waitsFor());
        if (!task.kept().isEmpty()) {
            json.writeArrayFieldStart("options");
            for (TaskOption.Use use : task.kept()) {
                json.writeStartObject();
                json.writeStringField("name", use.option().key());
                json.writeStringField("value", use.text());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        Origin origin = task.origin();
        if (origin != null) {
            writeOrigin(json, origin);
        }
    }

    private static void writeOrigin(JsonGenerator json, Origin origin) throws IOException {
        json.writeObjectFieldStart("origin");
        json.writeStringField("id", Long.toUnsignedString(origin.id()));
        writeNumbers(json, "kernelIds", origin.kernelIds());
        writeText(json, "kernelName", origin.kernelName());
        writeFlag(json, "blocksRecorded", origin.blocksRecorded());
        writeNumbers(json, "positions", origin.positions());
        writeNumbers(json, "outputs", origin.outputs());
        json.writeArrayFieldStart("edges");
        for (RecordedEdge edge : origin.edges()) {
            json.writeStartObject();
            json.writeStringField("from", edge.from());
            json.writeStringField("fromId", Long.toUnsignedString(edge.fromId()));
            json.writeStringField("source", edge.source().toString());
            writeFlag(json, "retains", edge.retains());
            json.writeNumberField("position", edge.position());
            writeText(json, "overlap", edge.overlap() == null ? null : Spelling.of(edge.overlap()));
            writeText(json, "consumed", edge.consumed());
            writeText(json, "produced", edge.produced());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    static Task read(JsonValue json, GraphBuilder graph) {
        TaskBuilder task = Task.builder(json.get("name").asString());
        Map<String, Tensor> allocated = new HashMap<>();
        for (JsonValue argument : json.get("args").elements()) {
            if (readTag(argument) == Tag.ALLOC) {
                Tensor tensor = Tensor.parse(argument.get("view").asString());
                allocated.put(tensor.name(), tensor);
            }
        }
        for (JsonValue argument : json.get("args").elements()) {
            String view = argument.get("view").asString();
            if (readTag(argument) == Tag.ALLOC) {
                task.allocate(Tensor.parse(view));
            } else {
                task.argument(
                        readTag(argument),
                        View.parse(
                                view, name -> allocated.containsKey(name) ? allocated.get(name) : graph.tensor(name)));
            }
        }
        int lanes = json.get("lanes").asInt();
        if (lanes < 0 || lanes > Shape.MIX.lanes()) {
            throw new BadInputException("\"lanes\" must be from 0 to 7, not " + lanes);
        }
        for (JsonValue use : json.get("options", JsonValue::elements, List.<JsonValue>of())) {
            TaskOption.named(use.get("name").asString())
                    .apply(task, use.get("value").asString());
        }
        return task.after(json.get("after", names -> names.asList(JsonValue::asString), List.<String>of()))
                .lanes(lanes)
                .blocks(json.get("blocks").asInt())
                .durationNanos(json.get("durationNanos").asLong())
                .syncStart(readFlag(json, "syncStart"))
                .earlyResolve(readFlag(json, "earlyResolve"))
                .workers(readNumbers(json, "workers"))
                .fails(readFlag(json, "fails"))
                .deferred(readFlag(json, "deferred"))
                .waitsFor(json.find("waitsFor", JsonValue::asString))
                .origin(json.find("origin", origin -> readOrigin(origin, graph)))
                .build();
    }

    private static Tag readTag(JsonValue argument) {
        return Spelling.choose("tag", argument.get("tag").asString(), Tag.values());
    }

    private static Origin readOrigin(JsonValue json, GraphBuilder graph) {
        return new Origin(
                json.get("id").asUnsigned(),
                readNumbers(json, "kernelIds"),
                json.find("kernelName", JsonValue::asString),
                readFlag(json, "blocksRecorded"),
                readNumbers(json, "positions"),
                readNumbers(json, "outputs"),
                json.get("edges").asList(edge -> readEdge(edge, graph)));
    }

    private static RecordedEdge readEdge(JsonValue json, GraphBuilder graph) {
        return new RecordedEdge(
                json.get("from").asString(),
                json.get("fromId").asUnsigned(),
                Spelling.choose("source", json.get("source").asString(), Edge.Source.values()),
                readFlag(json, "retains"),
                json.get("position").asInt(),
                json.find("overlap", overlap -> Spelling.choose("overlap", overlap.asString(), Overlap.values())),
                json.find("consumed", view -> graph.view(view.asString())),
                json.find("produced", view -> graph.view(view.asString())));
    }

    static void writeFlag(JsonGenerator json, String key, boolean flag) throws IOException {
        if (flag) {
            json.writeBooleanField(key, true);
        }
    }

    static boolean readFlag(JsonValue json, String key) {
        return json.get(key, JsonValue::asBoolean, false);
    }

    static void writeText(JsonGenerator json, String key, @Nullable Object value) throws IOException {
        if (value != null) {
            json.writeStringField(key, value.toString());
        }
    }

    private static void writeNumbers(JsonGenerator json, String key, List<Integer> numbers) throws IOException {
        if (!numbers.isEmpty()) {
            json.writeFieldName(key);
            json.writeArray(numbers.stream().mapToInt(Integer::intValue).toArray(), 0, numbers.size());
        }
    }

    private static List<Integer> readNumbers(JsonValue json, String key) {
        return json.get(key, numbers -> numbers.asList(JsonValue::asInt), List.of());
    }
}
