package dev.dagsh.simulator.diagnose.dump;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.format.files.JsonValue;
import dev.dagsh.simulator.scene.SceneScript;
import dev.dagsh.simulator.scene.ScriptRun;
import dev.dagsh.simulator.scene.ScriptRun.Answer;
import dev.dagsh.simulator.scene.ScriptRun.Typed;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The {@code script} of a dump. */
final class ScriptJson {
    private ScriptJson() {}

    static void write(JsonGenerator json, SceneScript script) throws IOException {
        ScriptRun run = script.run();
        json.writeStartObject();
        json.writeStringField("main", run.main());
        writeMap(json, "files", new TreeMap<>(run.files()));
        json.writeArrayFieldStart("typed");
        for (Typed typed : run.typed()) {
            json.writeStartObject();
            json.writeNumberField("after", typed.after());
            json.writeStringField("code", typed.code());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeFieldName("args");
        json.writeArray(run.args().toArray(String[]::new), 0, run.args().size());
        json.writeNumberField("calls", run.calls());
        json.writeArrayFieldStart("answers");
        for (Answer answer : run.answers()) {
            json.writeStartObject();
            json.writeNumberField("call", answer.call());
            json.writeStringField("to", answer.to());
            json.writeStringField(answer.refused() ? "refusal" : "text", answer.text());
            json.writeEndObject();
        }
        json.writeEndArray();
        if (!run.seen().isEmpty()) {
            json.writeObjectFieldStart("seen");
            for (Map.Entry<String, List<String>> values : run.seen().entrySet()) {
                json.writeFieldName(values.getKey());
                json.writeArray(
                        values.getValue().toArray(String[]::new),
                        0,
                        values.getValue().size());
            }
            json.writeEndObject();
        }
        json.writeObjectField("protocol", script.protocol());
        writeMap(json, "kernels", script.kernels());
        json.writeEndObject();
    }

    static SceneScript read(JsonValue json) {
        ScriptRun run = new ScriptRun(
                json.find("main", JsonValue::asString),
                readMap(json.get("files"), JsonValue::asString),
                json.get("typed")
                        .asList(typed -> new Typed(
                                typed.get("after").asInt(), typed.get("code").asString())),
                json.get("args").asList(JsonValue::asString),
                json.get("calls").asInt(),
                json.get("answers").asList(ScriptJson::answer),
                json.get("seen", seen -> readMap(seen, values -> values.asList(JsonValue::asString)), Map.of()));
        if (run.main() != null && !run.files().containsKey(run.main())) {
            throw new BadInputException("the script's \"main\" is not among its \"files\"");
        }
        return new SceneScript(
                run, json.find("protocol", JsonValue::asInt), readMap(json.get("kernels"), JsonValue::asInt));
    }

    private static Answer answer(JsonValue json) {
        boolean refused = json.has("refusal");
        return new Answer(
                json.get("call").asInt(),
                json.get("to").asString(),
                json.get(refused ? "refusal" : "text").asString(),
                refused);
    }

    private static void writeMap(JsonGenerator json, String key, Map<String, ?> values) throws IOException {
        json.writeObjectFieldStart(key);
        for (Map.Entry<String, ?> entry : values.entrySet()) {
            json.writeObjectField(entry.getKey(), entry.getValue());
        }
        json.writeEndObject();
    }

    private static <T> Map<String, T> readMap(JsonValue json, Function<JsonValue, T> reading) {
        Map<String, T> values = new LinkedHashMap<>();
        json.fields().forEach(field -> values.put(field.key(), reading.apply(field)));
        return values;
    }
}
