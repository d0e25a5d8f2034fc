package dev.dagsh.simulator.format.capture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Writes a capture of one cluster in today's layout. A cycle is a nanosecond; core 0 is the AIC. */
final class MadeUpRun {
    static final String AIV = "[-1, 0, -1]";
    static final String DUMMY = "[-1, -1, -1]";

    private final StringJoiner tasks = new StringJoiner(", ");
    private final StringJoiner edges = new StringJoiner(", ");
    private final StringJoiner rows = new StringJoiner(", ");
    private final StringJoiner handlings = new StringJoiner(", ");
    private final StringJoiner phases = new StringJoiner(", ");
    private final StringJoiner submits = new StringJoiner(", ");
    private final int[] sequence = new int[3];
    private int epoch = 1;
    private String runtime = "\"runtime\": \"tensormap_and_ringbuffer\", ";

    MadeUpRun unnamed() {
        runtime = "";
        return this;
    }

    MadeUpRun task(long id, String kernels, int blocks, long... producers) {
        tasks.add("{\"task_id\": \"%d\", \"kernel_ids\": %s, \"block_num\": %d, \"early_dispatch\": true, \"args\": []}"
                .formatted(id, kernels, blocks));
        Arrays.stream(producers).forEach(from -> edges.add("{\"pred\": \"%d\", \"succ\": \"%d\"}".formatted(from, id)));
        return this;
    }

    /** What follows is of another run, whose sequence numbers begin again. */
    MadeUpRun nextEpoch() {
        epoch++;
        Arrays.fill(sequence, 0);
        return this;
    }

    MadeUpRun row(long task, int core, long dispatched, long start, long end, long noticed) {
        sequence[core]++;
        rows.add(List.of(core, task, sequence[core], start, end, 100, epoch).toString());
        handlings.add(List.of(core, sequence[core], dispatched, noticed, epoch).toString());
        return this;
    }

    MadeUpRun phase(String kind, long start, long end, int items) {
        return phase(kind, start, end, items, null);
    }

    MadeUpRun phase(String kind, long start, long end, int items, Long task) {
        phases.add(
                "{\"kind\": \"%s\", \"start_cycles\": %d, \"end_cycles\": %d, \"tasks_processed\": %d, \"task_id\": %s, \"run_epoch\": %d}"
                        .formatted(kind, start, end, items, task, epoch));
        return this;
    }

    MadeUpRun submit(long task, long start, long end) {
        submits.add("{\"task_id\": %d, \"start_cycles\": %d, \"end_cycles\": %d, \"run_epoch\": %d}"
                .formatted(task, start, end, epoch));
        return this;
    }

    String deps() {
        return "{\"tasks\": [%s], \"edges\": [%s]}".formatted(tasks, edges);
    }

    String timing() {
        return """
                {"metadata": {%s"clock_freq_hz": 1e9, "core_types": ["aic", "aiv", "aiv"], "core_to_thread": [0, 0, 0]},
                 "aicore_tasks": [%s], "scheduler_tasks": {"records": [%s]},
                 "scheduler_records": {"streams": [{"scheduler_id": 0, "capture": {"dropped": 0}, "records": [%s]}]},
                 "aicpu_orchestrator_phases": [[%s]]}
                """.formatted(runtime, rows, handlings, phases, submits);
    }

    LoadedCapture load(Path folder) throws IOException {
        return load(folder, timing());
    }

    LoadedCapture load(Path folder, String timing) throws IOException {
        Files.writeString(folder.resolve("deps.json"), deps());
        Files.writeString(folder.resolve("chip_swimlane_records.json"), timing);
        return LoadedCapture.read(folder);
    }
}
