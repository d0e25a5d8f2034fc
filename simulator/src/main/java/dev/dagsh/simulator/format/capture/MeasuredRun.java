package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.format.files.JsonReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A captured graph with what the timing file beside it adds.
 *
 * @param chip the settings that make the chip what it was in that run
 * @param runtime as the timing file names it
 * @param submitsOnChip whether the orchestrator ran on the chip, as only tmr's does
 */
record MeasuredRun(
        Graph graph, Map<Setting, String> chip, @Nullable String runtime, boolean submitsOnChip) {
    /** The names that the file has had, the latest first. */
    private static final List<String> FILE_NAMES =
            List.of("chip_swimlane_records.json", "l2_swimlane_records.json", "l2_perf_records.json");

    private static final Pattern RETAINED_FOLDER = Pattern.compile("swimlane-\\d+");
    private static final Pattern RETAINED_FILE = Pattern.compile("records_e\\d+\\.json");

    static boolean isTimingFile(Path file) {
        String name = CaptureFolder.nameOf(file);
        return FILE_NAMES.contains(name) || RETAINED_FILE.matcher(name).matches();
    }

    static MeasuredRun untimed(Graph graph) {
        return new MeasuredRun(graph, Map.of(), null, false);
    }

    /**
     * Timing that cannot be used leaves the graph as it is: most commands have no need of it. Whatever is wrong with the
     * timing makes one warning.
     */
    static MeasuredRun in(CaptureFolder folder, Graph graph, boolean isTmr, Consumer<String> warning) {
        List<String> doubts = new ArrayList<>();
        try {
            Path file = FILE_NAMES.stream()
                    .flatMap(name -> folder.file(name).stream())
                    .findFirst()
                    .orElseGet(() -> lastRetained(folder, doubts::add));
            if (file == null) {
                return untimed(graph);
            }
            MeasuredRun run = read(file, graph, isTmr, folder.file("pmu.csv").isPresent(), doubts::add);
            if (!doubts.isEmpty()) {
                warning.accept(file + ": " + String.join("; ", doubts));
            }
            return run;
        } catch (BadInputException e) {
            warning.accept("going on without timing: " + e.getMessage());
            return untimed(graph);
        }
    }

    /** Each retained run has a file of its own, {@code swimlane-K/records_eN.json}. */
    private static @Nullable Path lastRetained(CaptureFolder folder, Consumer<String> doubt) {
        List<Path> runs = folder.entries(RETAINED_FOLDER).stream()
                .filter(Files::isDirectory)
                .flatMap(retained -> CaptureFolder.of(retained).entries(RETAINED_FILE).stream())
                .toList();
        if (runs.size() > 1) {
            doubt.accept("it is the last of " + runs.size() + " retained runs, and the only one that is used");
        }
        return runs.isEmpty() ? null : runs.get(runs.size() - 1);
    }

    private static MeasuredRun read(
            Path file, Graph graph, boolean isTmr, boolean hasCounters, Consumer<String> doubt) {
        TimingFile timing = JsonReader.read(file, TimingFile::read);
        try {
            Swimlane run = timing.swimlane(doubt);
            Map<Setting, String> chip = new EnumMap<>(Setting.class);
            chip.put(Setting.CLUSTERS, Long.toString(run.chip().clusters()));
            if (run.chip().schedulers() > 0) {
                chip.put(Setting.SCHEDULERS, Long.toString(run.chip().schedulers()));
            }
            // Hardware counters switch both off. But the counters' file may be of another run than the timing.
            if (hasCounters && !run.usesPendingSlots()) {
                chip.put(Setting.PENDING_SLOTS, "off");
                chip.put(Setting.EARLY_DISPATCH, "off");
            }
            chip.forEach(Settings.DEFAULT::with); // Refuses a chip past the limits.
            return new MeasuredRun(
                    TimedGraph.of(graph, run, !isTmr, doubt),
                    chip,
                    run.runtime(),
                    !run.submits().isEmpty());
        } catch (BadInputException e) {
            throw e.at(file.toString());
        }
    }
}
