package dev.dagsh.benchmarks.peers;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Protocols that take the same steps in JavaScript and in Promela, with each side's fixed cost apart from its search. */
final class ProtocolsBesideSpin {
    /** @param target the most that dagsh's time may be of SPIN's; null where start-up decides */
    private record Subject(
            String model, int size, int quickSize, @Nullable Double target) {}

    private record Row(String name, Finished ours, Finished startUp, Finished compiling, Finished pan) {
        double spinSeconds() {
            return compiling.seconds() + pan.seconds();
        }
    }

    /** The largest is last. */
    private static final List<Subject> SUBJECTS = List.of(
            new Subject("philosophers", 8, 3, null),
            new Subject("filter", 4, 2, null),
            new Subject("queue", 4, 1, null),
            new Subject("barrier", 8, 3, 1.0),
            new Subject("queue", 6, 2, 0.5));

    private ProtocolsBesideSpin() {}

    static void run(Bench bench, Report report) throws IOException, InterruptedException {
        report.table(
                "Protocol",
                "dagsh states",
                "SPIN states",
                "dagsh: start-up + search",
                "SPIN: compiling + search",
                "Ratio");
        Row row = null;
        for (Subject subject : SUBJECTS) {
            row = measure(bench, subject);
            Object[] cells = {
                row.name,
                Figure.count(row.ours.json().get("states").asLong()),
                Figure.count(BesideSpin.statesOfProof(row.pan.out())),
                row.startUp.time() + " + " + Figure.seconds(Math.max(0, row.ours.seconds() - row.startUp.seconds())),
                row.compiling.time() + " + " + row.pan.time()
            };
            Figure ratio = Figure.ratio(row.ours.seconds(), row.spinSeconds());
            if (subject.target == null) {
                report.row(ratio, cells);
            } else {
                report.row(ratio.atMost(subject.target), cells);
            }
        }
        Row largest = Objects.requireNonNull(row);
        report.table("Peak memory", "dagsh", "SPIN", "Ratio");
        report.row(
                Figure.ratio(
                                largest.ours.peakMemory().value(),
                                largest.pan.peakMemory().value())
                        .atMost(1),
                largest.name,
                largest.ours.peakMemory(),
                largest.pan.peakMemory());
    }

    private static Row measure(Bench bench, Subject subject) throws IOException, InterruptedException {
        int size = bench.size(subject.size, subject.quickSize);
        Path folder = Path.of("benchmarks/protocols").toAbsolutePath();
        String define = "SIZE=" + size;
        String compile = "cp \"$1\" model.pml && spin \"-D$0\" -a model.pml"
                + " && gcc -O2 -DSAFETY -DNOFAIR -DNOBOUNDCHECK -w -o pan pan.c";
        List<Finished> runs = bench.medians(
                3,
                List.of(
                        bench.dagsh("explore", folder.resolve(subject.model + ".js"), "-D", define, "--json"),
                        bench.dagsh("-e", "1"),
                        List.of(
                                "sh",
                                "-c",
                                compile,
                                define,
                                folder.resolve(subject.model + ".pml").toString()),
                        List.of(bench.file("pan").toString(), "-n")));
        String name = subject.model + " of " + size;
        Pair.require(runs.get(0).json().get("status").asString().equals("proved"), "dagsh did not prove the " + name);
        return new Row(name, runs.get(0), runs.get(1), runs.get(2), runs.get(3));
    }
}
