package dev.dagsh.simulator.search.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reduced search, the unreduced one and brute force on the engine must all find the same endings. */
class ReductionTest {
    @ParameterizedTest
    @CsvSource({
        "writers, host, 1, none,",
        "writers, host, 1, erase-unconditional, LOST_DEPENDENCY",
        "join, host, 1, ready-while-building, PREMATURE_START",
        "single, host, 1, missed-wakeup, DEADLOCK",
        "single, tmr, 2, none,",
        "early, tmr, 1, none,",
        "early, tmr, 1, doorbell-rung-twice, DOUBLE_DOORBELL",
        "join, hbg, 1, published-overwrites-completed, LIVELOCK",
        "deferred, hbg, 1, none,",
        "cohort, hbg, 2, none,",
        "cohort, tmr, 2, drain-retry-aba,"
    })
    void runtimesEndTheSameWays(String graph, String runtime, String clusters, String defect, FaultKind expected) {
        Settings settings = Settings.DEFAULT
                .with(Setting.RUNTIME, runtime)
                .with(Setting.CLUSTERS, clusters)
                .with(Setting.WORKERS, "2")
                .with(Setting.DEFECT, defect);
        Scene scene = new GraphScene(graph(graph).build(), settings);
        Endings reference = Endings.byBruteForce(scene);

        assertThat(reference.judged()).isNotEmpty();
        assertThat(expected == null || reference.faults().contains(expected)).isTrue();
        assertThat(Endings.unreduced(scene)).isEqualTo(reference);
        assertThat(Endings.reduced(scene)).isEqualTo(reference);
    }

    @Test
    void theReductionLeavesFarFewerStates() {
        Settings settings = Settings.DEFAULT.with(Setting.CLUSTERS, "2");
        Scene scene = new GraphScene(graph("cohort").build(), settings);

        assertThat(Explorer.explore(scene, Limits.DEFAULT, states -> {}).states())
                .isLessThan(Explorer.withoutReduction(scene, Limits.DEFAULT).states() / 5);
    }

    @Test
    void randomProgramsEndTheSameWaysWithOrWithoutSnapshots() {
        Set<FaultKind> met = EnumSet.noneOf(FaultKind.class);
        for (int seed = 0; seed < 400; seed++) {
            List<List<Toy.Instruction>> programs = programs(new Random(seed));
            Endings reference = Endings.byBruteForce(new ModelScene(() -> new Toy(programs, false), Settings.DEFAULT));
            met.addAll(reference.faults());
            boolean hidesState = seed % 2 == 1;
            Scene scene = new ModelScene(() -> new Toy(programs, hidesState), Settings.DEFAULT);

            assertThat(Endings.unreduced(scene)).as("seed %d", seed).isEqualTo(reference);
            assertThat(Endings.reduced(scene)).as("seed %d", seed).isEqualTo(reference);
            assertFaultReplays(scene, reference, seed);
        }
        assertThat(met).containsExactlyInAnyOrder(FaultKind.ASSERTION, FaultKind.DEADLOCK, FaultKind.LIVELOCK);
    }

    private static void assertFaultReplays(Scene scene, Endings reference, int seed) {
        Exploration found = Explorer.explore(scene, Limits.DEFAULT, states -> {});
        assertThat(found.isProof())
                .as("seed %d", seed)
                .isEqualTo(reference.faults().isEmpty());
        if (!found.isProof()) {
            assertThat(found.fault()).as("seed %d", seed).isNotNull();
            assertThat(RecordedRun.of(scene, found.fault().schedule())
                            .result()
                            .fault()
                            .kind())
                    .isEqualTo(found.fault().kind())
                    .isIn(reference.faults());
        }
    }

    private static List<List<Toy.Instruction>> programs(Random random) {
        List<List<Toy.Instruction>> programs = new ArrayList<>();
        for (int actors = 2 + random.nextInt(2); actors > 0; actors--) {
            int lines = 2 + random.nextInt(4);
            List<Toy.Instruction> program = new ArrayList<>();
            while (program.size() < lines) {
                int cell = random.nextInt(Toy.CELLS);
                int value = random.nextInt(2);
                program.add(
                        switch (random.nextInt(12)) {
                            case 0 -> Toy.await(cell, value);
                            case 1 -> Toy.lock(cell);
                            case 2 -> Toy.failIf(cell, 1);
                            case 3, 4, 5, 6 -> Toy.jumpIf(cell, value, random.nextInt(lines + 1));
                            default -> Toy.store(cell, value);
                        });
            }
            programs.add(program);
        }
        return programs;
    }

    private static GraphBuilder graph(String name) {
        GraphBuilder graph = new GraphBuilder();
        switch (name) {
            case "single" -> graph.submit(Task.builder("A").build());
            case "deferred" -> graph.submit(Task.builder("A").deferred(true).build());
            case "cohort" ->
                graph.submit(Task.builder("C")
                        .on(Shape.AIC)
                        .blocks(2)
                        .syncStart(true)
                        .build());
            case "early" -> {
                graph.submit(Task.builder("P").on(Shape.AIC).earlyResolve(true).build());
                graph.submit(Task.builder("C").after(List.of("P")).build());
            }
            case "join" -> {
                graph.submit(Task.builder("P").on(Shape.AIC).earlyResolve(true).build());
                graph.submit(Task.builder("Q").earlyResolve(true).build());
                graph.submit(Task.builder("C").after(List.of("P", "Q")).build());
            }
            default -> {
                graph.declare(Tensor.parse("K:16:f32"));
                graph.beginScope(false);
                graph.submit(Task.builder("A")
                        .argument(Tag.OUTPUT, graph.view("K"))
                        .workers(List.of(0))
                        .build());
                graph.submit(Task.builder("B")
                        .argument(Tag.OUTPUT, graph.view("K"))
                        .workers(List.of(0))
                        .build());
                graph.endScope();
                graph.submit(Task.builder("C")
                        .argument(Tag.INPUT, graph.view("K"))
                        .workers(List.of(1))
                        .build());
            }
        }
        return graph;
    }
}
