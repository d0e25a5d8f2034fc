package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleToLongFunction;

/** The rows of the oldest layout of a timing file: {@code tasks}, in microseconds, with no {@code metadata}. */
final class OlderTasks {
    /** A row whose end was never noticed has zero for that. */
    private record Row(long task, int core, double start, double end, double dispatched, double noticed) {}

    private final List<Row> rows = new ArrayList<>();
    private final SortedMap<Integer, Boolean> isMatrix = new TreeMap<>();

    void add(JsonValue task) {
        int core = task.get("core_id").asInt();
        if (core < 0) {
            throw new BadInputException("cores count from 0, so \"core_id\" cannot be " + core);
        }
        boolean matrix = TimingFile.isMatrix(task.get("core_type"));
        if (isMatrix.computeIfAbsent(core, unseen -> matrix) != matrix) {
            throw new BadInputException("core " + core + " is both an aic and an aiv");
        }
        rows.add(new Row(
                task.get("task_id").asUnsigned(),
                core,
                task.get("start_time_us").asDouble(),
                task.get("end_time_us").asDouble(),
                task.get("dispatch_time_us", JsonValue::asDouble, 0.0),
                task.get("finish_time_us", JsonValue::asDouble, 0.0)));
    }

    /** Such a file has no times of submits that can be used, but may show that there were some on the chip. */
    Swimlane swimlane(boolean hasSubmits) {
        double origin = rows.stream()
                .mapToDouble(row ->
                        row.noticed == 0 ? row.start : Math.min(row.start, Math.min(row.dispatched, row.noticed)))
                .min()
                .orElseThrow(() -> new BadInputException("it has no rows in \"aicore_tasks\" or \"tasks\""));
        DoubleToLongFunction nanos = micros -> TimingFile.plausible((micros - origin) * 1000);
        List<Swimlane.Block> blocks = rows.stream()
                .map(row -> new Swimlane.Block(
                        row.task,
                        row.core,
                        nanos.applyAsLong(row.start),
                        nanos.applyAsLong(row.end),
                        Timing.UNKNOWN,
                        row.noticed == 0 ? Timing.UNKNOWN : nanos.applyAsLong(row.dispatched),
                        row.noticed == 0 ? Timing.UNKNOWN : nanos.applyAsLong(row.noticed)))
                .toList();
        return new Swimlane(
                blocks,
                List.of(),
                hasSubmits ? List.of(List.of()) : List.of(),
                Swimlane.Chip.of(isMatrix, leastClusters(), List.of()),
                null);
    }

    /** The smallest chip that has the cores which were used. Its AICs are numbered first. */
    private long leastClusters() {
        return isMatrix.entrySet().stream()
                .mapToLong(core -> 1L + (core.getValue() ? core.getKey() : core.getKey() / 3))
                .max()
                .orElse(1);
    }
}
