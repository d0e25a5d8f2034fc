package dev.dagsh.benchmarks.commands;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.measure.Scenes;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;

/** A small {@code dispatch} beside a picocli hello, and JavaScript beside that {@code dispatch}. */
public final class StartUp implements Pair {
    @Override
    public String name() {
        return "start-up";
    }

    @Override
    public String title() {
        return "a short command, whole process";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        bench.run(hello("-XX:ArchiveClassesAtExit=hello.jsa")).expect(0);
        List<Finished> runs = bench.medians(
                15,
                List.of(
                        bench.dagsh("dispatch", Scenes.ERASE_RACE),
                        bench.dagsh("-e", "1"),
                        hello("-Xshare:auto"),
                        hello("-XX:SharedArchiveFile=hello.jsa")));
        Finished dispatch = runs.get(0);
        Finished javaScript = runs.get(1);
        Finished hello = runs.get(2);
        Finished archivedHello = runs.get(3);

        report.table("Command", "Time", "Beside", "Ratio");
        report.row(
                ratio(dispatch, hello).atMost(1.5), "`dispatch`", dispatch.time(), "a picocli hello, " + hello.time());
        report.row(ratio(dispatch, archivedHello), "", "", "the hello with a class archive, " + archivedHello.time());
        report.row(ratio(javaScript, dispatch).atMost(3), "`-e 1`", javaScript.time(), "that `dispatch`");
    }

    private static Figure ratio(Finished above, Finished below) {
        return Figure.ratio(above.seconds(), below.seconds());
    }

    private static List<String> hello(String option) {
        String classPath = jarOf(Hello.class) + File.pathSeparator + jarOf(CommandLine.class);
        return Bench.java(option, "-XX:-UsePerfData", "-cp", classPath, Hello.class.getName(), "--name", "dagsh");
    }

    private static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
