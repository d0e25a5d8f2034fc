package dev.dagsh.benchmarks;

import dev.dagsh.benchmarks.commands.AdviceTime;
import dev.dagsh.benchmarks.commands.CheckScaling;
import dev.dagsh.benchmarks.commands.DispatchScaling;
import dev.dagsh.benchmarks.commands.SizeTime;
import dev.dagsh.benchmarks.commands.SplitProject;
import dev.dagsh.benchmarks.commands.SplitTime;
import dev.dagsh.benchmarks.commands.StartUp;
import dev.dagsh.benchmarks.engine.Jobs;
import dev.dagsh.benchmarks.engine.Proofs;
import dev.dagsh.benchmarks.engine.RankCost;
import dev.dagsh.benchmarks.engine.RunsToFind;
import dev.dagsh.benchmarks.engine.StepCost;
import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Machine;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.peers.BesideLincheck;
import dev.dagsh.benchmarks.peers.BesideSpin;
import dev.dagsh.benchmarks.tensormap.MapCost;
import dev.dagsh.runtime.input.Spelling;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. Its working directory is the root of the checkout. */
@Command(
        name = "benchmarks/run",
        description = "Measures dagsh beside its peers and its limits, and prints Markdown.",
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:no target was missed", "1:a target was missed", "2:a pair failed, or its sides disagreed"})
public final class Main implements Callable<Integer> {
    private static final List<Pair> PAIRS = List.of(
            new BesideLincheck(),
            new BesideSpin(),
            new StepCost(),
            new RankCost(),
            new Jobs(),
            new Proofs(),
            new RunsToFind(),
            new MapCost(),
            new StartUp(),
            new DispatchScaling(),
            new CheckScaling(),
            new SizeTime(),
            new AdviceTime(),
            new SplitTime(),
            new SplitProject());

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return names().iterator();
        }
    }

    @Parameters(
            paramLabel = "PAIR",
            completionCandidates = Names.class,
            description = "Any of ${COMPLETION-CANDIDATES}. The default is all.")
    List<String> chosen = List.of();

    @Option(names = "--quick", description = "Only show that the pairs work: small inputs, and no target is judged.")
    boolean quick;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        for (String name : chosen) {
            if (!names().contains(name)) {
                System.err.println("error: there is no pair " + name + Spelling.suggest(name, names()));
                return 2;
            }
        }
        Report report = new Report(System.out, !quick);
        report.paragraph(Machine.describe());
        boolean failed = false;
        try (Bench bench = new Bench(quick)) {
            for (Pair pair : PAIRS) {
                if (chosen.isEmpty() || chosen.contains(pair.name())) {
                    failed |= !run(pair, bench, report);
                }
            }
        }
        report.summary();
        return failed ? 2 : report.anyMissed() ? 1 : 0;
    }

    /** Returns whether it ran to its end. One that fails does not cost the others their figures. */
    private static boolean run(Pair pair, Bench bench, Report report) throws InterruptedException {
        report.heading(pair.name() + ": " + pair.title());
        long start = System.nanoTime();
        try {
            pair.run(bench, report);
            return true;
        } catch (IOException | IllegalStateException e) {
            report.paragraph("FAILED: " + e.getMessage());
            return false;
        } finally {
            report.endTable();
            System.err.println("(" + pair.name() + " took " + (System.nanoTime() - start) / 1_000_000_000 + " s)");
        }
    }

    private static List<String> names() {
        return PAIRS.stream().map(Pair::name).toList();
    }
}
