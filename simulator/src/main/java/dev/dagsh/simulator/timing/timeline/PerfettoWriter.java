package dev.dagsh.simulator.timing.timeline;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.simulator.format.files.JsonWriter;
import dev.dagsh.simulator.run.FaultReport;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;

/** Writes a timeline as Chrome trace events, which Perfetto opens. In a run without time, a step is a microsecond. */
public final class PerfettoWriter {
    private static final int PROCESS = 1;

    private final JsonGenerator json;
    private final Timeline timeline;

    private PerfettoWriter(JsonGenerator json, Timeline timeline) {
        this.json = json;
        this.timeline = timeline;
    }

    public static void write(Writer out, Timeline timeline) throws IOException {
        JsonWriter.write(out, json -> new PerfettoWriter(json, timeline).writeTrace());
    }

    private void writeTrace() throws IOException {
        json.writeStartObject();
        json.writeStringField("displayTimeUnit", "ns");
        json.writeArrayFieldStart("traceEvents");
        writeTracks();
        for (Bar bar : timeline.bars()) {
            writeBar(bar);
        }
        writeFlows();
        FaultReport fault = timeline.result().fault();
        if (fault != null) {
            writeFault(fault);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeTracks() throws IOException {
        List<Integer> tracks = timeline.tracks();
        String unit = timeline.timed() ? "" : "; 1 us is one step";
        begin("M", "process_name", tracks.isEmpty() ? 0 : tracks.get(0), 0);
        endWith("name", timeline.headline() + unit);
        for (int place = 0; place < tracks.size(); place++) {
            begin("M", "thread_name", tracks.get(place), 0);
            endWith("name", timeline.actorName(tracks.get(place)));
            begin("M", "thread_sort_index", tracks.get(place), 0);
            endWith("sort_index", place);
        }
    }

    private void writeBar(Bar bar) throws IOException {
        begin("X", timeline.caption(bar), bar.actor(), bar.start());
        json.writeStringField("cat", Spelling.of(bar.kind()));
        json.writeNumberField("dur", micros(bar.length()));
        if (bar.kind() == Bar.Kind.WORK) {
            json.writeEndObject();
        } else {
            endWith("block", bar.block());
        }
    }

    /** A flow binds to the bars that hold its two times, and cannot run backwards. */
    private void writeFlows() throws IOException {
        Flows flows = new Flows(timeline);
        long id = 0;
        for (int task = 0; task < flows.tasks(); task++) {
            for (Flows.Flow flow : flows.into(task)) {
                if (flow.from().start() < flow.to().start()) {
                    writeFlowEnd("s", ++id, flow, flow.from());
                    writeFlowEnd("f", id, flow, flow.to());
                }
            }
        }
    }

    private void writeFlowEnd(String phase, long id, Flows.Flow flow, Bar bar) throws IOException {
        begin(phase, flow.broken() ? "broken edge" : "edge", bar.actor(), bar.start());
        json.writeStringField("cat", "edge");
        json.writeNumberField("id", id);
        if (phase.equals("f")) {
            json.writeStringField("bp", "e");
        }
        json.writeEndObject();
    }

    private void writeFault(FaultReport fault) throws IOException {
        begin("i", "fault: " + Spelling.of(fault.kind()), timeline.actorAtFault(), timeline.stoppedAt());
        json.writeStringField("cat", "fault");
        json.writeStringField("s", "t");
        endWith("message", fault.message());
    }

    private void begin(String phase, String name, int actor, long time) throws IOException {
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeStringField("name", name);
        json.writeNumberField("pid", PROCESS);
        // Viewers give thread 0, and the thread with its process's number, a meaning of their own.
        json.writeNumberField("tid", PROCESS + 1 + actor);
        json.writeNumberField("ts", micros(time));
    }

    /** Ends the event with its one argument, a string or a number. */
    private void endWith(String key, Object value) throws IOException {
        json.writeObjectFieldStart("args");
        json.writeObjectField(key, value);
        json.writeEndObject();
        json.writeEndObject();
    }

    private BigDecimal micros(long time) {
        return BigDecimal.valueOf(time, timeline.timed() ? 3 : 0);
    }
}
