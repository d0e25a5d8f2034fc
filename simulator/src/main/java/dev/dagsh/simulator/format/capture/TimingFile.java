package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a swimlane file: rows of cycles with {@code metadata}, or failing those, the older {@code tasks}. */
final class TimingFile {
    /** The epoch of a record that has none. It belongs to whichever run is read. */
    private static final long ANY_RUN = -1;

    private record CoreRow(long core, long task, long sequence, long start, long end, long setUp, long epoch) {}

    private record CoreTurn(long core, long sequence) {}

    private record Handling(CoreTurn turn, long dispatched, long noticed, long epoch) {}

    /** A phase of a scheduler or a submit, in cycles. */
    private record Work(
            String kind,
            long start,
            long end,
            int items,
            @Nullable Long task,
            long epoch) {
        static Work read(JsonValue record) {
            return new Work(
                    record.get("kind", kind -> kind.asString().strip().toLowerCase(Locale.ROOT), ""),
                    record.get("start_cycles", JsonValue::asLong, 0L),
                    record.get("end_cycles", JsonValue::asLong, 0L),
                    record.get("tasks_processed", JsonValue::asInt, 0),
                    record.find("task_id", JsonValue::asUnsigned),
                    record.get("run_epoch", JsonValue::asLong, ANY_RUN));
        }
    }

    private static final class Track {
        final List<Work> records = new ArrayList<>();
        int thread;

        Track(int thread) {
            this.thread = thread;
        }
    }

    private final List<CoreRow> coreRows = new ArrayList<>();
    private final List<Handling> handlings = new ArrayList<>();
    private final List<Track> schedulers = new ArrayList<>();
    private final List<Track> orchestrators = new ArrayList<>();
    private final OlderTasks older = new OlderTasks();
    private List<Boolean> matrix = List.of();
    private List<Integer> threadOfCore = List.of();
    private @Nullable String runtime;
    private double nanosPerCycle;
    private long dropped;

    // Of the run that is read.
    private long epoch = ANY_RUN;
    private long origin;

    private TimingFile() {}

    static TimingFile read(JsonReader json) {
        TimingFile file = new TimingFile();
        json.forEachField(key -> file.readField(key.toLowerCase(Locale.ROOT), json));
        return file;
    }

    private void readField(String key, JsonReader json) {
        switch (key) {
            case "metadata" -> readMetadata(json.value());
            case "aicore_tasks" -> json.forEachElement(() -> addCoreRow(row(json.value(), 5, 2)));
            case "aicpu_tasks" -> readHandlings(json);
            case "scheduler_tasks" -> within("records", json, () -> readHandlings(json));
            case "scheduler_records" -> within("streams", json, () -> json.forEachElement(() -> readStream(json)));
            case "aicpu_scheduler_phases" -> json.forEachElement(() -> readRecords(json, newTrack(schedulers)));
            case "aicpu_orchestrator_phases" -> json.forEachElement(() -> readRecords(json, newTrack(orchestrators)));
            case "tasks" -> json.forEachElement(() -> older.add(json.value()));
            default -> {}
        }
    }

    private static void within(String field, JsonReader json, Runnable reading) {
        json.forEachField(key -> {
            if (key.equalsIgnoreCase(field)) {
                reading.run();
            }
        });
    }

    /** The optional columns that a row lacks are -1, which is both an unknown time and any run. */
    private static long[] row(JsonValue row, int columns, int optional) {
        List<JsonValue> given = row.elements();
        if (given.size() < columns) {
            throw new BadInputException("a row needs " + columns + " columns, and this one has " + given.size());
        }
        long[] values = new long[columns + optional];
        Arrays.setAll(
                values, column -> column < given.size() ? given.get(column).asUnsigned() : -1);
        return values;
    }

    private void addCoreRow(long[] row) {
        coreRows.add(new CoreRow(row[0], row[1], row[2], row[3], row[4], row[5], row[6]));
    }

    private void readHandlings(JsonReader json) {
        json.forEachElement(() -> {
            long[] row = row(json.value(), 4, 1);
            handlings.add(new Handling(new CoreTurn(row[0], row[1]), row[2], row[3], row[4]));
        });
    }

    private void readStream(JsonReader json) {
        Track track = newTrack(schedulers);
        json.forEachField(key -> {
            switch (key.toLowerCase(Locale.ROOT)) {
                case "scheduler_id" -> track.thread = json.value().asInt();
                case "runtime" -> runtime = json.value().asString();
                case "capture" -> dropped += Math.max(0, json.value().get("dropped", JsonValue::asInt, 0));
                case "records" -> readRecords(json, track);
                default -> {}
            }
        });
    }

    private static Track newTrack(List<Track> tracks) {
        Track track = new Track(tracks.size());
        tracks.add(track);
        return track;
    }

    private static void readRecords(JsonReader json, Track track) {
        json.forEachElement(() -> track.records.add(Work.read(json.value())));
    }

    private void readMetadata(JsonValue metadata) {
        if (metadata.has("clock_freq_hz")) {
            double hertz = metadata.get("clock_freq_hz").asDouble();
            if (hertz < 1) {
                throw new BadInputException("\"clock_freq_hz\" must be at least 1, not " + hertz);
            }
            nanosPerCycle = 1e9 / hertz;
        }
        runtime = metadata.has("runtime") ? metadata.get("runtime").asString() : runtime;
        matrix = metadata.get("core_types", types -> types.asList(TimingFile::isMatrix), List.of());
        threadOfCore = metadata.get("core_to_thread", threads -> threads.asList(JsonValue::asInt), List.of());
    }

    /** Joins the parts of the file that are of one run, and refuses those that do not fit together. */
    Swimlane swimlane(Consumer<String> doubt) {
        if (coreRows.isEmpty()) {
            return older.swimlane(orchestrators.stream().anyMatch(track -> !track.records.isEmpty()));
        }
        if (nanosPerCycle == 0 || matrix.isEmpty()) {
            String key = nanosPerCycle == 0 ? "clock_freq_hz" : "core_types";
            throw new BadInputException("\"" + key + "\" is missing from \"metadata\"");
        }
        keepOneRun(doubt);
        if (dropped > 0) {
            doubt.accept("the schedulers dropped " + dropped + " of their records, so the costs rest on the others");
        }
        origin = stamps().filter(cycles -> cycles != 0).min().orElse(0);
        origin = Math.min(
                origin, coreRows.stream().mapToLong(CoreRow::start).min().orElseThrow());
        return new Swimlane(blocks(), phases(), submits(), chip(), runtime);
    }

    /** A run may use only some of the cores. The others have no scheduler. */
    private Swimlane.Chip chip() {
        Set<Long> used = coreRows.stream().map(CoreRow::core).collect(Collectors.toSet());
        boolean anyOwned = threadOfCore.stream().anyMatch(thread -> thread >= 0);
        SortedMap<Integer, Boolean> cores = new TreeMap<>();
        for (int core = 0; core < matrix.size(); core++) {
            if (!anyOwned || core >= threadOfCore.size() || threadOfCore.get(core) >= 0 || used.contains((long) core)) {
                cores.put(core, matrix.get(core));
            }
        }
        return Swimlane.Chip.of(cores, 1, threadOfCore);
    }

    /** The run with the most rows, since another may be cut short; of several such, the last, which is warm. */
    private void keepOneRun(Consumer<String> doubt) {
        Map<Long, Long> rows = coreRows.stream()
                .filter(row -> row.epoch != ANY_RUN)
                .collect(Collectors.groupingBy(CoreRow::epoch, Collectors.counting()));
        epoch = rows.entrySet().stream()
                .max(Map.Entry.<Long, Long>comparingByValue().thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey)
                .orElse(ANY_RUN);
        if (rows.size() > 1) {
            doubt.accept("it holds " + rows.size() + " runs, and only that of epoch " + epoch + " is used");
        }
        coreRows.removeIf(row -> isOfAnotherRun(row.epoch));
        handlings.removeIf(row -> isOfAnotherRun(row.epoch));
        tracks().forEach(track -> track.records.removeIf(work -> isOfAnotherRun(work.epoch)));
    }

    private boolean isOfAnotherRun(long other) {
        return other != ANY_RUN && epoch != ANY_RUN && other != epoch;
    }

    private Stream<Track> tracks() {
        return Stream.concat(schedulers.stream(), orchestrators.stream());
    }

    private LongStream stamps() {
        return LongStream.concat(
                handlings.stream().flatMapToLong(row -> LongStream.of(row.dispatched, row.noticed)),
                tracks().flatMap(track -> track.records.stream())
                        .flatMapToLong(work -> LongStream.of(work.start, work.end)));
    }

    private List<Swimlane.Block> blocks() {
        Map<CoreTurn, Handling> byTurn = new HashMap<>();
        handlings.forEach(handling -> byTurn.put(handling.turn, handling));
        Set<CoreTurn> seen = new HashSet<>();
        List<Swimlane.Block> blocks = new ArrayList<>();
        for (CoreRow row : coreRows) {
            if (row.core < 0 || row.core >= matrix.size()) {
                throw new BadInputException("a row is of core " + Long.toUnsignedString(row.core)
                        + ", but \"core_types\" has " + matrix.size() + " cores");
            }
            CoreTurn turn = new CoreTurn(row.core, row.sequence);
            if (!seen.add(turn) && row.sequence != 0) {
                throw new BadInputException(
                        "core " + row.core + " has two rows with the sequence number " + row.sequence);
            }
            Handling handling = byTurn.getOrDefault(turn, new Handling(turn, 0, 0, epoch));
            blocks.add(new Swimlane.Block(
                    row.task,
                    (int) row.core,
                    nanos(row.start - origin),
                    nanos(row.end - origin),
                    row.setUp < 0 ? Timing.UNKNOWN : nanos(row.setUp),
                    stamp(handling.dispatched),
                    stamp(handling.noticed)));
        }
        return blocks;
    }

    private List<Swimlane.Phase> phases() {
        return schedulers.stream()
                .flatMap(track -> track.records.stream()
                        .filter(work -> work.start != 0 && work.end >= work.start)
                        .map(work -> new Swimlane.Phase(
                                work.kind, track.thread, stamp(work.start), stamp(work.end), work.items, work.task)))
                .toList();
    }

    private List<List<Swimlane.Submit>> submits() {
        return orchestrators.stream()
                .map(track -> track.records.stream()
                        .map(work -> new Swimlane.Submit(work.task, stamp(work.start), stamp(work.end)))
                        .sorted(Comparator.comparingLong(Swimlane.Submit::start))
                        .toList())
                .filter(thread -> !thread.isEmpty())
                .toList();
    }

    /** A stamp that the runtime did not take is zero. */
    private long stamp(long cycles) {
        return cycles == 0 ? Timing.UNKNOWN : nanos(cycles - origin);
    }

    private long nanos(long cycles) {
        return plausible(cycles * nanosPerCycle);
    }

    static long plausible(double nanos) {
        if (Math.abs(nanos) > Timing.LONGEST_NANOS) {
            throw new BadInputException("its times lie more than a day apart, so some must be damaged");
        }
        return Math.round(nanos);
    }

    static boolean isMatrix(JsonValue type) {
        return switch (type.asString().strip().toLowerCase(Locale.ROOT)) {
            case "aic" -> true;
            case "aiv" -> false;
            default -> throw new BadInputException("a core's type is aic or aiv, not '" + type.asString() + "'");
        };
    }
}
