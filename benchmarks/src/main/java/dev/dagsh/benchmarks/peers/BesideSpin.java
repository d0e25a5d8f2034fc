package dev.dagsh.benchmarks.peers;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Machine;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.measure.Scenes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The time from a model's text to a proof: {@code dagsh explore}, beside SPIN generating, compiling and searching. */
public final class BesideSpin implements Pair {
    private static final Pattern STATES = Pattern.compile("(\\d+) states, stored");

    /** A scene and its Promela model, with a defect that both have and what each calls the fault. */
    private record Subject(String name, Path scene, String defect, String fault, String spinError) {}

    private static final List<Subject> SUBJECTS = List.of(
            new Subject(
                    "erase-race", Scenes.ERASE_RACE, "erase-unconditional", "lost-dependency", "assertion violated"),
            new Subject("cohort", Scenes.COHORT, "rendezvous-not-rechecked", "deadlock", "invalid end state"));

    @Override
    public String name() {
        return "spin";
    }

    @Override
    public String title() {
        return "time to a proof, whole process";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        if (!Machine.has("spin") || !Machine.has("gcc")) {
            report.paragraph("Skipped: it needs spin and gcc on the PATH.");
            return;
        }
        ProtocolsBesideSpin.run(bench, report);
        report.table("Graph", "dagsh states", "SPIN states", "dagsh", "SPIN", "Ratio");
        for (Subject subject : SUBJECTS) {
            requireBothFindDefect(bench, subject);
            compare(bench, report, subject);
        }
        report.paragraph("Both prove each graph with the fix, and find the same fault with its defect.");
    }

    private static void requireBothFindDefect(Bench bench, Subject subject) throws IOException, InterruptedException {
        Finished ours = bench.run(bench.dagsh("explore", subject.scene, "--defect", subject.defect, "--json"));
        String fault = ours.expect(1).json().get("fault").get("kind").asString();
        Pair.require(fault.equals(subject.fault), "dagsh found " + fault + " with " + subject.defect);
        Finished theirs = bench.run(spin(subject, "-DDEFECT", "-O0"));
        Pair.require(theirs.out().contains("pan:1: " + subject.spinError), "SPIN did not find " + subject.defect);
    }

    /** A small search is soonest done without gcc's optimiser, and a large one with it. SPIN gets the better. */
    private static void compare(Bench bench, Report report, Subject subject) throws IOException, InterruptedException {
        List<String> explore = bench.dagsh("explore", subject.scene, "--json");
        List<Finished> runs = bench.medians(5, List.of(explore, spin(subject, "", "-O0"), spin(subject, "", "-O1")));
        Finished ours = runs.get(0);
        Finished theirs = runs.stream()
                .skip(1)
                .min(Comparator.comparingDouble(Finished::seconds))
                .orElseThrow();
        Pair.require(ours.json().get("status").asString().equals("proved"), "dagsh did not prove " + subject.name);
        report.row(
                Figure.ratio(ours.seconds(), theirs.seconds()).atMost(1),
                subject.name,
                Figure.count(ours.json().get("states").asLong()),
                Figure.count(statesOfProof(theirs.out())),
                ours.time(),
                theirs.time());
    }

    /** The search is for safety only, with a hash table no larger than these models need. */
    private static List<String> spin(Subject subject, String defines, String optimisation) {
        String script = "spin " + defines + " -a \"$0\" && gcc " + optimisation
                + " -DSAFETY -DNOFAIR -DNOBOUNDCHECK -w -o pan pan.c && ./pan -n -w18";
        Path model = Path.of("benchmarks/promela", subject.name + ".pml").toAbsolutePath();
        return List.of("sh", "-c", "cp \"$1\" \"$0\" && " + script, subject.name + ".pml", model.toString());
    }

    static long statesOfProof(String out) {
        Matcher states = STATES.matcher(out);
        boolean complete = !out.contains("Search not completed") && !out.contains("depth too small");
        Pair.require(complete && out.contains("errors: 0") && states.find(), "SPIN gave no proof:\n" + out);
        return Long.parseLong(states.group(1));
    }
}
