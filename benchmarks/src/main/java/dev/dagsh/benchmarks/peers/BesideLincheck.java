package dev.dagsh.benchmarks.peers;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.measure.Runs;
import dev.dagsh.benchmarks.measure.Scenes;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.simulator.engine.Runner;
import dev.dagsh.simulator.engine.Scene;
import dev.dagsh.simulator.files.JsonValue;
import java.io.IOException;
import java.util.stream.LongStream;

/** Schedules a second of the erase race, beside Lincheck's model checker on the same threads and steps. */
public final class BesideLincheck implements Pair {
    private static final int MOST_SCHEDULES_TO_FIND = 50_000;

    @Override
    public String name() {
        return "lincheck";
    }

    @Override
    public String title() {
        return "schedules a second of the simpler#1480 race";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        long oursToFind = runsToFind();
        JsonValue broken = lincheck(bench, true, MOST_SCHEDULES_TO_FIND);
        Pair.require(broken.get("found").asBoolean(), "Lincheck did not find the defect");
        JsonValue fixed = lincheck(bench, false, bench.size(16_000, 200));
        Pair.require(!fixed.get("found").asBoolean(), "Lincheck found a fault with the fix");

        double ours = Runs.measure(bench, Scenes.ERASE_RACE).perSecond();
        double theirs = fixed.get("perSecond").asDouble();
        report.table("Work", "dagsh", "Lincheck", "Ratio");
        report.row(
                Figure.ratio(ours, theirs).atLeast(200),
                "schedules a second, with the fix",
                Figure.rounded(ours),
                Figure.rounded(theirs));
        report.paragraph("Neither finds a fault with the fix. With the defect both find the lost dependency: dagsh in "
                + Figure.count(oursToFind) + " schedules, and Lincheck in "
                + Figure.count(broken.get("schedules").asLong()) + ".");
    }

    private static long runsToFind() {
        Scene fixed = Scenes.load(Scenes.ERASE_RACE);
        Runner runner = new Runner(fixed.with(fixed.settings().with(Setting.DEFECT, "erase-unconditional")));
        return 1
                + LongStream.range(0, MOST_SCHEDULES_TO_FIND)
                        .filter(seed -> runner.trial(seed).faultKind() == FaultKind.LOST_DEPENDENCY)
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException("dagsh did not find the defect"));
    }

    private static JsonValue lincheck(Bench bench, boolean defect, int schedules)
            throws IOException, InterruptedException {
        String classPath = System.getProperty("java.class.path");
        return bench.run(Bench.java("-cp", classPath, "-Ddefect=" + defect, LincheckRun.class.getName(), schedules))
                .expect(0)
                .json();
    }
}
