package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a swimlane file of either layout: rows of cycles with {@code metadata}, or {@code tasks} in microseconds. */
final class TimingFile {
    private record CoreTurn(long core, long sequence) {}

    private record Handling(long dispatched, long noticed) {}

    private record CyclePhase(String kind, long start, long end, int items) {}

    private final List<long[]> coreRows = new ArrayList<>();
    private final Map<CoreTurn, Handling> handlings = new HashMap<>();
    private final List<CyclePhase> phases = new ArrayList<>();
    private final List<List<Long>> submits = new ArrayList<>();
    private final List<Swimlane.Block> olderBlocks = new ArrayList<>();
    private List<Boolean> matrix = List.of();
    private List<Integer> threadOfCore = List.of();
    private double nanosPerCycle;
    private long origin;

    private TimingFile() {}

    static TimingFile read(JsonReader json) {
        TimingFile file = new TimingFile();
        json.forEachField(key -> file.readField(key.toLowerCase(Locale.ROOT), json));
        return file;
    }

    /** Joins the parts of the file, and refuses those that do not fit together. */
    Swimlane swimlane() {
        if (!coreRows.isEmpty()) {
            return fromCycles();
        }
        if (olderBlocks.isEmpty()) {
            throw new BadInputException("it has no rows in \"aicore_tasks\" or \"tasks\"");
        }
        return new Swimlane(olderBlocks, List.of(), submitPeriods(), olderClusters(), List.of());
    }

    private void readField(String key, JsonReader json) {
        switch (key) {
            case "metadata" -> readMetadata(json.value());
            case "aicore_tasks" -> json.forEachElement(() -> coreRows.add(row(json.value(), 5)));
            case "aicpu_tasks" -> readHandlings(json);
            case "scheduler_tasks" ->
                json.forEachField(inner -> {
                    if (inner.equalsIgnoreCase("records")) {
                        readHandlings(json);
                    }
                });
            case "aicpu_scheduler_phases" -> json.forEachElement(() -> json.forEachElement(() -> phase(json.value())));
            case "aicpu_orchestrator_phases" -> json.forEachElement(() -> readSubmits(json));
            case "tasks" -> json.forEachElement(() -> olderBlocks.add(olderBlock(json.value())));
            default -> {}
        }
    }

    private static long[] row(JsonValue row, int columns) {
        long[] values = row.elements().stream()
                .limit(columns + 1L)
                .mapToLong(JsonValue::asUnsigned)
                .toArray();
        if (values.length < columns) {
            throw new BadInputException("a row needs " + columns + " columns, and this one has " + values.length);
        }
        return values;
    }

    private void readHandlings(JsonReader json) {
        json.forEachElement(() -> {
            long[] row = row(json.value(), 4);
            handlings.put(new CoreTurn(row[0], row[1]), new Handling(row[2], row[3]));
        });
    }

    private void phase(JsonValue phase) {
        if (phase.has("kind") && phase.has("start_cycles") && phase.has("tasks_processed")) {
            phases.add(new CyclePhase(
                    phase.get("kind").asString().strip().toLowerCase(Locale.ROOT),
                    phase.get("start_cycles").asLong(),
                    phase.get("end_cycles").asLong(),
                    phase.get("tasks_processed").asInt()));
        }
    }

    private void readSubmits(JsonReader json) {
        List<Long> starts = new ArrayList<>();
        json.forEachElement(() -> starts.add(json.value().get("start_cycles", JsonValue::asLong, 0L)));
        submits.add(starts);
    }

    private void readMetadata(JsonValue metadata) {
        if (metadata.has("clock_freq_hz")) {
            double hertz = metadata.get("clock_freq_hz").asDouble();
            if (hertz < 1) {
                throw new BadInputException("\"clock_freq_hz\" must be at least 1, not " + hertz);
            }
            nanosPerCycle = 1e9 / hertz;
        }
        matrix = metadata.get("core_types", types -> types.asList(TimingFile::isMatrix), List.of());
        threadOfCore = metadata.get("core_to_thread", threads -> threads.asList(JsonValue::asInt), List.of());
    }

    private Swimlane fromCycles() {
        if (nanosPerCycle == 0 || matrix.isEmpty()) {
            String key = nanosPerCycle == 0 ? "clock_freq_hz" : "core_types";
            throw new BadInputException("\"" + key + "\" is missing from \"metadata\"");
        }
        origin = coreRows.get(0)[3];
        int matrixCores = (int) matrix.stream().filter(Boolean::booleanValue).count();
        return new Swimlane(
                coreRows.stream().map(this::block).toList(),
                phases.stream()
                        .map(phase -> new Swimlane.Phase(phase.kind, nanos(phase.end - phase.start), phase.items))
                        .toList(),
                submitPeriods(),
                Math.max(matrixCores, (matrix.size() - matrixCores + 1) / 2),
                threadOfCore);
    }

    private Swimlane.Block block(long[] row) {
        if (row[0] < 0 || row[0] >= matrix.size()) {
            throw new BadInputException("a row is of core " + Long.toUnsignedString(row[0])
                    + ", but \"core_types\" has " + matrix.size() + " cores");
        }
        Handling handling = handlings.get(new CoreTurn(row[0], row[2]));
        return new Swimlane.Block(
                row[1],
                (int) row[0],
                matrix.get((int) row[0]),
                nanos(row[3] - origin),
                nanos(row[4] - origin),
                row.length > 5 ? nanos(row[5]) : Swimlane.UNKNOWN,
                handling == null ? Swimlane.UNKNOWN : stamp(handling.dispatched),
                handling == null ? Swimlane.UNKNOWN : stamp(handling.noticed));
    }

    /** A stamp that the runtime did not take is zero. */
    private long stamp(long cycles) {
        return cycles == 0 ? Swimlane.UNKNOWN : nanos(cycles - origin);
    }

    private long nanos(long cycles) {
        return plausible(cycles * nanosPerCycle);
    }

    /** Empty without such phases. One that has no time that can be used is unknown. */
    private List<Long> submitPeriods() {
        List<Long> periods = new ArrayList<>();
        for (List<Long> starts : submits) {
            for (int i = 0; i < starts.size(); i++) {
                boolean known = i > 0 && starts.get(i - 1) > 0 && starts.get(i) > 0 && nanosPerCycle > 0;
                periods.add(known ? nanos(starts.get(i) - starts.get(i - 1)) : Swimlane.UNKNOWN);
            }
        }
        return periods;
    }

    private Swimlane.Block olderBlock(JsonValue task) {
        double start = task.get("start_time_us").asDouble();
        if (olderBlocks.isEmpty()) {
            origin = (long) start;
        }
        double dispatched = task.get("dispatch_time_us", JsonValue::asDouble, 0.0);
        double noticed = task.get("finish_time_us", JsonValue::asDouble, 0.0);
        int core = task.get("core_id").asInt();
        if (core < 0) {
            throw new BadInputException("cores count from 0, so \"core_id\" cannot be " + core);
        }
        return new Swimlane.Block(
                task.get("task_id").asUnsigned(),
                core,
                isMatrix(task.get("core_type")),
                fromMicros(start),
                fromMicros(task.get("end_time_us").asDouble()),
                Swimlane.UNKNOWN,
                noticed == 0 ? Swimlane.UNKNOWN : fromMicros(dispatched),
                noticed == 0 ? Swimlane.UNKNOWN : fromMicros(noticed));
    }

    private long fromMicros(double micros) {
        return plausible((micros - origin) * 1000);
    }

    /** The smallest chip that has the cores which were used. Its AICs are numbered first. */
    private long olderClusters() {
        return olderBlocks.stream()
                .mapToLong(block -> 1L + (block.matrix() ? block.core() : block.core() / 3))
                .max()
                .orElse(1);
    }

    private static long plausible(double nanos) {
        if (Math.abs(nanos) > Timing.LONGEST_NANOS) {
            throw new BadInputException("its times lie more than a day apart, so some must be damaged");
        }
        return Math.round(nanos);
    }

    private static boolean isMatrix(JsonValue type) {
        return switch (type.asString().strip().toLowerCase(Locale.ROOT)) {
            case "aic" -> true;
            case "aiv" -> false;
            default -> throw new BadInputException("a core's type is aic or aiv, not '" + type.asString() + "'");
        };
    }
}
