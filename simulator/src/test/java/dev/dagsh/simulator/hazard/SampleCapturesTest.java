package dev.dagsh.simulator.hazard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.format.capture.LoadedCapture;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds loading, inference and the race count to the figures that come with the real runtime's captures. */
class SampleCapturesTest {
    private static final Path CAPTURES = Path.of(System.getProperty("dagsh.samples", ""), "captures");

    @TestFactory
    Stream<DynamicTest> everySampleGivesItsExpectedCounts() {
        assumeTrue(Files.isDirectory(CAPTURES), "the samples are not here");
        return JsonReader.read(CAPTURES.resolve("expected.json"), JsonReader::value).fields().stream()
                .map(expected -> dynamicTest(expected.key(), () -> compare(expected)));
    }

    private static void compare(JsonValue expected) {
        Graph graph = LoadedCapture.read(CAPTURES.resolve(expected.key())).graph();
        Plan plan = Plan.of(graph, Settings.DEFAULT);
        assertThat(graph.tasks()).hasSize(expected.get("tasks").asInt());
        assertThat(plan.edges()).hasSize(expected.get("edges").asInt());

        Verification verification = Verification.of(graph, Settings.DEFAULT);
        assertThat(verification.missing()).isEmpty();
        assertThat(verification.extra()).isEmpty();
        assertThat(verification.derived())
                .isEqualTo(expected.get("tensormapEdges").asInt());

        RaceReport report = GraphCheck.of(plan, RuntimeKind.TMR).races();
        assertThat(report.pairs(Concern.HAZARD))
                .isEqualTo(expected.get("hazardPairs").asLong());
        assertThat(report.pairs(Concern.SUSPECT) + report.pairs(Concern.UNCHECKED))
                .isEqualTo(expected.get("uncheckedPairs").asLong());
        if (!expected.key().startsWith("random")) {
            assertThat(report.pairs(Concern.SUSPECT)).isZero();
        }
        for (Concern concern : Concern.values()) {
            assertThat(report.groups(concern).stream()
                            .mapToLong(RaceReport.Group::pairs)
                            .sum())
                    .isEqualTo(report.pairs(concern));
        }
    }
}
