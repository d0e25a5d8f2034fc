package dev.dagsh.simulator.format.capture;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.timing.BlockTimes;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.CostTable;
import dev.dagsh.runtime.timing.Stint;
import dev.dagsh.runtime.timing.TaskTimes;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A capture's timing in {@link GraphJson}. */
final class TimingJson {
    private static final int STINT_COLUMNS = 6;

    private TimingJson() {}

    static void write(JsonGenerator json, Timing timing) throws IOException {
        json.writeStartObject();
        json.writeNumberField("spanNanos", timing.spanNanos());
        json.writeObjectFieldStart("costNanos");
        for (Cost cost : Cost.values()) {
            if (timing.costs().measured().containsKey(cost)) {
                json.writeNumberField(Spelling.of(cost), timing.costs().nanos(cost));
            }
        }
        json.writeEndObject();
        json.writeArrayFieldStart("blockNanos");
        for (BlockTimes task : timing.tasks()) {
            writeNumbers(json, task.toArray());
        }
        json.writeEndArray();
        json.writeNumberField("schedulersStart", timing.schedulersStart());
        json.writeArrayFieldStart("recorded");
        for (TaskTimes task : timing.recorded()) {
            write(json, task);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, TaskTimes task) throws IOException {
        json.writeStartObject();
        json.writeNumberField("submitted", task.submitted());
        json.writeNumberField("completed", task.completed());
        json.writeArrayFieldStart("stints");
        for (Stint on : task.stints()) {
            writeNumbers(json, on.core(), on.block(), on.placed(), on.start(), on.end(), on.collected());
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writeNumbers(JsonGenerator json, long... numbers) throws IOException {
        json.writeArray(numbers, 0, numbers.length);
    }

    static Timing read(JsonValue json) {
        Map<Cost, Long> costs = new EnumMap<>(Cost.class);
        for (JsonValue cost : json.get("costNanos").fields()) {
            costs.put(Spelling.choose("cost", cost.key(), Cost.values()), cost.asLong());
        }
        return new Timing(
                new CostTable(costs),
                json.get("spanNanos").asLong(),
                json.get("blockNanos").asList(task -> new BlockTimes(task.asLongs())),
                json.get("recorded", tasks -> tasks.asList(TimingJson::readTask), List.of()),
                json.get("schedulersStart", JsonValue::asLong, 0L));
    }

    private static TaskTimes readTask(JsonValue task) {
        return new TaskTimes(
                task.get("submitted").asLong(),
                task.get("completed").asLong(),
                task.get("stints").asList(TimingJson::readStint));
    }

    private static Stint readStint(JsonValue json) {
        List<JsonValue> columns = json.elements();
        if (columns.size() != STINT_COLUMNS) {
            throw new BadInputException("a stint has " + STINT_COLUMNS + " numbers, not " + columns.size());
        }
        long[] row = json.asLongs();
        return new Stint(columns.get(0).asInt(), columns.get(1).asInt(), row[2], row[3], row[4], row[5]);
    }
}
