package dev.dagsh.simulator.hazard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A clean strict check means that no run goes wrong. {@code -Ddagsh.checkedGraphs=4000} tries that harder. */
class GraphCheckTest {
    private static final int GRAPHS = Integer.getInteger("dagsh.checkedGraphs", 150);
    private static final int SEEDS = 12;
    private static final List<Tag> TAGS =
            List.of(Tag.INPUT, Tag.INPUT, Tag.INOUT, Tag.INOUT, Tag.OUTPUT, Tag.OUTPUT_EXISTING, Tag.NO_DEP);

    @ParameterizedTest
    @CsvSource({
        "host, DATA_RACE LOST_DEPENDENCY",
        "hbg, DATA_RACE LOST_DEPENDENCY",
        "tmr, DATA_RACE LOST_DEPENDENCY USE_AFTER_FREE"
    })
    void noSweepFaultsWhereAStrictCheckIsClean(String runtime, String faultsOfTheOthers) {
        Settings settings = Settings.DEFAULT
                .with(Setting.RUNTIME, runtime)
                .with(Setting.CLUSTERS, "2")
                .with(Setting.HAZARDS, "fail");
        Set<String> faults = new TreeSet<>();
        int clean = 0;
        for (int seed = 0; seed < GRAPHS; seed++) {
            Graph graph = nearlyOrdered(new Random(seed * 0x9E3779B97F4A7C15L), settings);
            Optional<Fault> fault = firstFault(new GraphScene(graph, settings));
            if (isClean(GraphCheck.of(Plan.of(graph, settings), settings.runtime()))) {
                assertThat(fault).as("graph %d", seed).isEmpty();
                clean++;
            }
            fault.ifPresent(found -> faults.add(found.kind().name()));
        }
        assertThat(clean).isGreaterThan(GRAPHS / 5);
        assertThat(String.join(" ", faults)).isEqualTo(faultsOfTheOthers);
    }

    private static boolean isClean(GraphCheck check) {
        return Stream.of(Concern.values()).allMatch(concern -> check.races().pairs(concern) == 0)
                && check.lostEdges().isEmpty()
                && check.escapes().isEmpty()
                && check.unretained().isEmpty();
    }

    private static Optional<Fault> firstFault(GraphScene scene) {
        Runner runner = new Runner(scene);
        return IntStream.range(0, SEEDS)
                .mapToObj(seed -> runner.trial(seed).fault())
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** A random graph with most of its fixes, so that many are clean, and with no edge to spare. */
    private static Graph nearlyOrdered(Random random, Settings settings) {
        GraphBuilder graph = new GraphBuilder();
        graph.declare(Tensor.parse("K:8x8"));
        graph.declare(new Tensor("M", new long[] {8, 8}, DType.F32, true));
        for (int number = 0, count = 2 + random.nextInt(8); number < count; number++) {
            changeScope(graph, random);
            graph.submit(task(graph, number, random));
            editMap(graph, random);
        }
        List<Fixes.Fix> fixes = Fixes.of(Plan.of(graph.build(), settings), Concern.NO_DEP);
        return with(
                graph.build(),
                fixes.stream().filter(fix -> random.nextInt(4) > 0).toList());
    }

    static Graph with(Graph graph, List<Fixes.Fix> fixes) {
        GraphBuilder fixed = new GraphBuilder(graph);
        for (Fixes.Fix fix : fixes) {
            Task consumer = fixed.tasks().get(fixed.indexOf(fix.consumer().name()));
            fixed.replace(consumer.toBuilder().after(fix.producer().name()).build());
        }
        return fixed.build();
    }

    private static void changeScope(GraphBuilder graph, Random random) {
        while (graph.scopeDepth() > 0 && random.nextInt(4) == 0) {
            graph.endScope();
        }
        if (random.nextInt(20) == 0) {
            graph.nextRun();
        }
        while (random.nextInt(3) == 0) {
            graph.beginScope(graph.inManualScope() || random.nextInt(3) == 0);
        }
    }

    private static Task task(GraphBuilder graph, int number, Random random) {
        TaskBuilder task = Task.builder("t" + number)
                .on(random.nextInt(6) == 0 ? Shape.DUMMY : Shape.AIV)
                .earlyResolve(random.nextInt(4) == 0)
                .deferred(random.nextInt(12) == 0);
        for (int arguments = 1 + random.nextInt(2); arguments > 0; arguments--) {
            task.argument(pick(TAGS, random), view(graph, random));
        }
        if (random.nextInt(4) == 0) {
            task.allocate(Tensor.parse("T" + number + ":8x8"));
        }
        while (number > 0 && random.nextInt(4) == 0) {
            task.after("t" + random.nextInt(number));
        }
        return task.build();
    }

    private static void editMap(GraphBuilder graph, Random random) {
        String owner = "t" + random.nextInt(graph.tasks().size() + 1);
        switch (random.nextInt(6)) {
            case 0 -> graph.mapErase(pick(graph.tensors(), random), null, graph.run());
            case 1 -> graph.mapErase(pick(graph.tensors(), random), owner, graph.run());
            case 2 -> graph.mapInsert(view(graph, random), owner, graph.run());
            default -> {}
        }
    }

    private static View view(GraphBuilder graph, Random random) {
        List<String> slices = List.of("", "", "[0:4]", "[4:8]", "[:, 2:6]", "[::2]", "[1::2]", "[3:3]");
        return graph.view(pick(graph.tensors(), random) + pick(slices, random));
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
