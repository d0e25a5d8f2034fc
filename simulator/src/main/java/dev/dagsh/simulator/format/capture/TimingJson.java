package dev.dagsh.simulator.format.capture;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.timing.BlockTimes;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.CostTable;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

/** A capture's timing in {@link GraphJson}. */
final class TimingJson {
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
            long[] nanos = task.toArray();
            json.writeArray(nanos, 0, nanos.length);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    static Timing read(JsonValue json) {
        Map<Cost, Long> costs = new EnumMap<>(Cost.class);
        for (JsonValue cost : json.get("costNanos").fields()) {
            costs.put(Spelling.choose("cost", cost.key(), Cost.values()), cost.asLong());
        }
        return new Timing(
                new CostTable(costs),
                json.get("spanNanos").asLong(),
                json.get("blockNanos").asList(task -> new BlockTimes(task.asLongs())));
    }
}
