package dev.dagsh.benchmarks.peers;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.measure.Runs;
import dev.dagsh.benchmarks.measure.Scenes;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.simulator.format.files.JsonValue;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import java.io.IOException;
import java.util.stream.LongStream;

/** Schedules a second of the erase race, beside Lincheck's model checker on the same threads and steps. */
public final class BesideLincheck implements Pair {
    private static final int MOST_RUNS_TO_FIND = 50_000;
    private static final int MOST_SECONDS_TO_FIND = 30;

    private record Result(boolean found, long schedules, double perSecond) {
        String toFind() {
            return (found ? "" : "> ") + Figure.count(schedules);
        }
    }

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
        Result polling = lincheck(bench, false);
        Result monitors = lincheck(bench, true);
        Pair.require(polling.found || monitors.found, "Lincheck did not find the defect");
        double ours = Runs.measure(bench, Scenes.ERASE_RACE).perSecond();

        report.table("Checker", "Schedules to find the defect", "Schedules a second, with the fix");
        report.row(new Figure(ours, ""), "dagsh", Figure.count(oursToFind));
        report.row(new Figure(polling.perSecond, ""), "Lincheck, threads that poll", polling.toFind());
        report.row(new Figure(monitors.perSecond, ""), "Lincheck, threads that wait on monitors", monitors.toFind());
        report.row(
                Figure.ratio(ours, Math.max(polling.perSecond, monitors.perSecond)),
                "dagsh over the faster of those",
                "");
    }

    private static long runsToFind() {
        Scene fixed = Scenes.load(Scenes.ERASE_RACE);
        Runner runner = new Runner(fixed.with(fixed.settings().with(Setting.DEFECT, "erase-unconditional")));
        return 1
                + LongStream.range(0, MOST_RUNS_TO_FIND)
                        .filter(seed -> runner.trial(seed).faultKind() == FaultKind.LOST_DEPENDENCY)
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException("dagsh did not find the defect"));
    }

    private static Result lincheck(Bench bench, boolean monitors) throws IOException, InterruptedException {
        JsonValue broken = search(bench, monitors, true, MOST_SECONDS_TO_FIND);
        JsonValue fixed = search(bench, monitors, false, bench.size(20, 1));
        Pair.require(!fixed.get("found").asBoolean(), "Lincheck found a fault with the fix");
        return new Result(
                broken.get("found").asBoolean(),
                broken.get("schedules").asLong(),
                fixed.get("perSecond").asDouble());
    }

    private static JsonValue search(Bench bench, boolean monitors, boolean defect, int seconds)
            throws IOException, InterruptedException {
        String classPath = System.getProperty("java.class.path");
        String main = LincheckRun.class.getName();
        return bench.run(Bench.java("-cp", classPath, "-Dmonitors=" + monitors, "-Ddefect=" + defect, main, seconds))
                .expect(0)
                .json();
    }
}
