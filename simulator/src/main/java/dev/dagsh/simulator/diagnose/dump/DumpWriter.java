package dev.dagsh.simulator.diagnose.dump;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.simulator.format.capture.GraphJson;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.FaultReport.Involved;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.replay.Schedule;
import dev.dagsh.simulator.run.replay.StepLine;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes a dump as docs/dump-format.md describes it. */
public final class DumpWriter {
    static final String FORMAT = "dagsh-dump";
    static final int VERSION = 1;

    private final JsonGenerator json;

    private DumpWriter(JsonGenerator json) {
        this.json = json;
    }

    public static void write(JsonGenerator json, Dump dump) throws IOException {
        new DumpWriter(json).dump(dump);
    }

    private void dump(Dump dump) throws IOException {
        json.writeStartObject();
        json.writeStringField("format", FORMAT);
        json.writeNumberField("version", VERSION);
        result(dump.result());
        json.writeFieldName("settings");
        GraphJson.writeSettings(json, dump.settings());
        if (dump.graph() != null) {
            json.writeFieldName("graph");
            GraphJson.write(json, dump.graph());
        }
        if (dump.script() != null) {
            json.writeFieldName("script");
            ScriptJson.write(json, dump.script());
        }
        strings("actors", dump.actors());
        schedule(dump.schedule());
        json.writeStringField("fingerprint", dump.fingerprint());
        json.writeArrayFieldStart("state");
        for (Table table : dump.state()) {
            table(table);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("lastSteps");
        for (StepLine step : dump.lastSteps()) {
            step(step);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void result(RunResult result) throws IOException {
        json.writeStringField("status", Spelling.of(result.status()));
        json.writeObjectField("seed", result.seed());
        json.writeNumberField("steps", result.steps());
        json.writeObjectField("makespanUs", result.makespanUs());
        json.writeObjectFieldStart("tasks");
        json.writeNumberField("total", result.tasksTotal());
        json.writeNumberField("completed", result.tasksCompleted());
        json.writeEndObject();
        json.writeNumberField("earlyDispatched", result.earlyDispatched());
        FaultReport fault = result.fault();
        if (fault == null) {
            json.writeNullField("fault");
            return;
        }
        json.writeObjectFieldStart("fault");
        json.writeStringField("kind", Spelling.of(fault.kind()));
        json.writeStringField("message", fault.message());
        json.writeStringField("actor", fault.actor());
        json.writeNumberField("step", fault.step());
        json.writeEndObject();
        if (!fault.involves().equals(Involved.NOTHING)) {
            involved(fault.involves());
        }
    }

    private void involved(Involved involved) throws IOException {
        json.writeObjectFieldStart("involves");
        strings("tasks", involved.tasks());
        strings("actors", involved.actors());
        strings("cells", involved.cells());
        json.writeFieldName("steps");
        json.writeArray(
                involved.steps().stream().mapToLong(Long::longValue).toArray(),
                0,
                involved.steps().size());
        json.writeEndObject();
    }

    private void schedule(Schedule schedule) throws IOException {
        json.writeNumberField("start", schedule.start());
        if (schedule.inherited() != null) {
            // As text, since a tool that holds numbers as doubles would round them.
            texts("inherited", schedule.inherited());
        }
        numbers("choices", schedule.choices().intStream().map(Choice::actor).toArray());
        int[] alternatives =
                schedule.choices().intStream().map(Choice::alternative).toArray();
        if (Arrays.stream(alternatives).anyMatch(alternative -> alternative > 0)) {
            numbers("alternatives", alternatives);
        }
        json.writeBooleanField("endsFairly", schedule.endsFairly());
    }

    private void table(Table table) throws IOException {
        json.writeStartObject();
        json.writeStringField("title", table.title());
        strings("columns", table.columns());
        json.writeArrayFieldStart("rows");
        for (List<String> row : table.rows()) {
            json.writeArray(row.toArray(String[]::new), 0, row.size());
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void step(StepLine step) throws IOException {
        json.writeStartObject();
        json.writeNumberField("step", step.step());
        json.writeStringField("actor", step.actor());
        json.writeStringField("action", step.action());
        strings("events", step.events());
        strings("reads", step.reads());
        strings("writes", step.writes());
        json.writeEndObject();
    }

    private void numbers(String key, int[] values) throws IOException {
        json.writeFieldName(key);
        json.writeArray(values, 0, values.length);
    }

    private void strings(String key, List<String> values) throws IOException {
        json.writeFieldName(key);
        json.writeArray(values.toArray(String[]::new), 0, values.size());
    }

    private void texts(String key, Map<String, ?> values) throws IOException {
        json.writeObjectFieldStart(key);
        for (Map.Entry<String, ?> entry : values.entrySet()) {
            json.writeStringField(entry.getKey(), entry.getValue().toString());
        }
        json.writeEndObject();
    }
}
