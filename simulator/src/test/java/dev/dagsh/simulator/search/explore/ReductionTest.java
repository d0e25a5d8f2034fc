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
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each reduction, the unreduced search and brute force on the engine must all find the same endings. */
class ReductionTest {
    private static final int SEEDS = Integer.getInteger("dagsh.seeds", 150);
    private static final Method UNREDUCED =
            new Method(Long.MAX_VALUE, false, Method.Independence.NEVER, false, 0, false);
    private static final Method DEPTH_FIRST =
            new Method(Long.MAX_VALUE, true, Method.Independence.NEVER, false, 0, false);

    private static Method breadthFirst(boolean independence, boolean symmetry, int surveyMoves) {
        return new Method(
                0,
                true,
                independence ? Method.Independence.ALWAYS : Method.Independence.NEVER,
                symmetry,
                surveyMoves,
                false);
    }

    /** A short survey guesses wrong, which the search must then notice. */
    private static List<Method> methods(int shortSurvey) {
        return List.of(
                UNREDUCED,
                DEPTH_FIRST,
                breadthFirst(false, false, 0),
                breadthFirst(true, false, 300),
                breadthFirst(true, false, shortSurvey),
                breadthFirst(false, true, 0),
                breadthFirst(true, true, shortSurvey),
                breadthFirst(true, true, 300));
    }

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
        methods(40).forEach(method -> assertAgrees(scene, method, reference, graph));
    }

    @Test
    void foldingQuietStepsLeavesFarFewerStates() {
        Scene scene = new GraphScene(graph("cohort").build(), Settings.DEFAULT.with(Setting.CLUSTERS, "2"));

        assertThat(explore(scene, DEPTH_FIRST).states())
                .isLessThan(explore(scene, UNREDUCED).states() / 5);
    }

    @Test
    void writesToCellsOfOnesOwnAreNotPutInOrder() {
        Scene scene = Toy.scene(IntStream.range(1, 6)
                .mapToObj(cell -> List.of(Toy.store(cell, 1), Toy.store(cell, 2), Toy.store(cell, 3), Toy.add(0, 9)))
                .toList());

        assertThat(explore(scene, breadthFirst(false, false, 300)).states()).isEqualTo(5 * 5 * 5 * 5 * 5);
        // One order of the fifteen stores, and then each subset of the additions.
        assertThat(explore(scene, breadthFirst(true, false, 300)).states()).isEqualTo(15 + 32);
    }

    @Test
    void twinsThatStandAlikeMakeOneState() {
        Scene scene = Toy.scene(Collections.nCopies(6, List.of(Toy.add(0, 99), Toy.add(1, 99))));

        assertThat(explore(scene, breadthFirst(false, false, 300)).states()).isEqualTo(729);
        // The ways to share six actors among three places.
        assertThat(explore(scene, breadthFirst(false, true, 300)).states()).isEqualTo(28);
    }

    @Test
    void randomProgramsEndTheSameWays() {
        Set<FaultKind> met = EnumSet.noneOf(FaultKind.class);
        int proofs = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Scene scene = RandomPrograms.scene(seed);
            Endings reference = Endings.byBruteForce(scene);
            met.addAll(reference.faults());
            proofs += reference.faults().isEmpty() ? 1 : 0;
            for (Method method : methods(1 + seed % 12)) {
                assertAgrees(scene, method, reference, "seed " + seed);
            }
        }
        assertThat(met).containsExactlyInAnyOrder(FaultKind.ASSERTION, FaultKind.DEADLOCK, FaultKind.LIVELOCK);
        assertThat(proofs).isBetween(SEEDS / 5, SEEDS * 4 / 5);
    }

    /** With every fault allowed it meets the same endings; with none, it proves or shows a fault that replays. */
    private static void assertAgrees(Scene scene, Method method, Endings reference, String name) {
        assertThat(Endings.searched(scene, method)).as("%s by %s", name, method).isEqualTo(reference);
        if (!reference.faults().isEmpty()) {
            Counterexample fault = explore(scene, method).fault();
            assertThat(fault).as("%s by %s", name, method).isNotNull();
            assertThat(RecordedRun.of(scene, fault.schedule()).result().fault().kind())
                    .isEqualTo(fault.kind())
                    .isIn(reference.faults());
        }
    }

    private static Exploration explore(Scene scene, Method method) {
        return Explorer.explore(scene, Limits.DEFAULT, method, states -> {});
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
