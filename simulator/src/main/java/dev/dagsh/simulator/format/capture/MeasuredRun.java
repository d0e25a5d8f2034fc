package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.format.files.JsonReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A captured graph with what the timing file beside it adds.
 *
 * @param chip the settings that give the chip its measured size
 * @param runtime the runtime that the timing points to, if any
 */
record MeasuredRun(
        Graph graph, Map<Setting, String> chip, @Nullable RuntimeKind runtime) {
    /** The names that the file has had, the latest first. */
    private static final List<String> FILE_NAMES =
            List.of("chip_swimlane_records.json", "l2_swimlane_records.json", "l2_perf_records.json");

    static boolean isTimingFile(Path file) {
        return FILE_NAMES.contains(String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT));
    }

    /** Timing that cannot be used is a warning, and leaves the graph as it is: most commands have no need of it. */
    static MeasuredRun beside(@Nullable Path deps, Graph graph, Consumer<String> warning) {
        for (String name : FILE_NAMES) {
            if (deps != null && Files.isRegularFile(deps.resolveSibling(name))) {
                try {
                    return read(deps.resolveSibling(name), graph, warning);
                } catch (BadInputException e) {
                    warning.accept("going on without timing: " + e.getMessage());
                    break;
                }
            }
        }
        return new MeasuredRun(graph, Map.of(), null);
    }

    private static MeasuredRun read(Path file, Graph graph, Consumer<String> warning) {
        TimingFile timing = JsonReader.read(file, TimingFile::read);
        try {
            Swimlane run = timing.swimlane();
            Map<Setting, String> chip = new EnumMap<>(Setting.class);
            chip.put(Setting.CLUSTERS, Long.toString(run.clusters()));
            if (run.schedulers() > 0) {
                chip.put(Setting.SCHEDULERS, Long.toString(run.schedulers()));
            }
            chip.forEach(Settings.DEFAULT::with); // Refuses a chip past the limits.
            return new MeasuredRun(
                    TimedGraph.of(graph, run, message -> warning.accept(file + ": " + message)),
                    chip,
                    // Only tmr has its orchestrator on the chip.
                    run.submitPeriods().isEmpty() ? null : RuntimeKind.TMR);
        } catch (BadInputException e) {
            throw e.at(file.toString());
        }
    }
}
