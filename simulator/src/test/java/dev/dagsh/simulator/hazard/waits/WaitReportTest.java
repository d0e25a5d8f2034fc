package dev.dagsh.simulator.hazard.waits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.format.export.ScriptWriter;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.search.explore.Exploration;
import dev.dagsh.simulator.search.explore.Explorer;
import dev.dagsh.simulator.search.explore.Limits;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Holds the analysis of waits to the search. {@code -Ddagsh.waitGraphs=N} tries more graphs, and prints the counts; {@code -Ddagsh.waitStates} searches each further. */
final class WaitReportTest {
    private static final int GRAPHS = Integer.getInteger("dagsh.waitGraphs", 40);
    private static final Limits LIMITS = new Limits(Long.getLong("dagsh.waitStates", 2_000), 1L << 28, Set.of());

    @Test
    void aGraphThatCanHangFailsTheStrictCheck() {
        Map<String, Integer> counts = new TreeMap<>();
        for (int seed = 0; seed < GRAPHS; seed++) {
            GraphScene scene = new WaitingGraph(seed).scene();
            List<WaitFinding> findings = WaitReport.of(scene.plan(), scene.settings());
            FaultKind fault = swept(scene);
            String ending = "deadlock";
            if (fault == null) {
                Exploration search = Explorer.explore(scene, LIMITS, states -> {});
                fault = search.fault() == null ? null : search.fault().kind();
                ending = fault != null ? ending : search.isProof() ? "proved" : "cut short";
            }
            if (fault != null) {
                assertThat(fault).as(() -> script(scene)).isEqualTo(FaultKind.DEADLOCK);
                assertThat(findings).as(() -> script(scene)).isNotEmpty();
            } else {
                assertThat(findings)
                        .as(() -> script(scene))
                        .noneMatch(finding ->
                                finding.sentences().stream().anyMatch(sentence -> sentence.contains("always hangs")));
            }
            counts.merge(
                    ending + (findings.isEmpty() ? ", silent" : findings.get(0).isNote() ? ", a note" : ", fails"),
                    1,
                    Integer::sum);
        }
        if (System.getProperty("dagsh.waitGraphs") != null) {
            System.out.println(counts);
        }
        assertThat(counts).containsKeys("deadlock, fails", "proved, silent");
    }

    /** A few seeds find most hangs sooner than the search does. */
    private static FaultKind swept(GraphScene scene) {
        Runner runner = new Runner(scene);
        return LongStream.range(0, 100)
                .mapToObj(seed -> runner.trial(seed).faultKind())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static String script(GraphScene scene) {
        StringWriter text = new StringWriter();
        try {
            ScriptWriter.write(text, scene.graph(), scene.settings());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "\n" + text;
    }
}
