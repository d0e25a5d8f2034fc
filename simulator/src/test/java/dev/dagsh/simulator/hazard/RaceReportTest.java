package dev.dagsh.simulator.hazard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RaceReportTest {
    private static final Tag[] TAGS = {Tag.INPUT, Tag.INPUT, Tag.INOUT, Tag.INOUT, Tag.OUTPUT, Tag.NO_DEP};

    private record Pair(int earlier, int later) {}

    @Property(tries = 120, seed = "6")
    void agreesWithALookAtEveryPair(@ForAll long seed) {
        Random random = new Random(seed);
        Settings settings = Settings.DEFAULT.with(Setting.RUNTIME, random.nextBoolean() ? "host" : "hbg");
        Plan plan = Plan.of(randomGraph(random).build(), settings);
        Map<Pair, Boolean> isHazard = everyRace(plan);
        List<Pair> hazards = isHazard.keySet().stream().filter(isHazard::get).toList();

        RaceReport report = RaceReport.of(plan);
        assertThat(report.hazardPairs()).isEqualTo(hazards.size());
        assertThat(report.uncheckedPairs()).isEqualTo(isHazard.size() - hazards.size());
        report.groups()
                .forEach(group ->
                        assertThat(isHazard.get(pair(plan, group.example()))).isEqualTo(group.hazard()));

        HazardPairs pairs = new HazardPairs(plan);
        isHazard.forEach((pair, hazard) -> assertThat(
                        pairs.findRival(pair.later(), rival -> rival == pair.earlier()) >= 0)
                .isEqualTo(hazard));

        HazardWatch watch = new HazardWatch(plan);
        List<Pair> named = new ArrayList<>();
        for (Optional<Race> race = watch.next(); race.isPresent(); race = watch.next()) {
            named.add(pair(plan, race.get()));
        }
        assertThat(hazards.containsAll(named)).isTrue();
        assertThat(named.stream().findFirst().map(Pair::later))
                .as("the first task with a hazard")
                .isEqualTo(hazards.stream().findFirst().map(Pair::later));
    }

    private static Pair pair(Plan plan, Race race) {
        return new Pair(
                plan.graph().indexOf(race.earlier().task().name()),
                plan.graph().indexOf(race.later().task().name()));
    }

    private static GraphBuilder randomGraph(Random random) {
        GraphBuilder graph = new GraphBuilder();
        graph.declare(Tensor.parse("K:12x12"));
        graph.declare(new Tensor("M", new long[] {12, 12}, DType.F32, true));
        int chained = random.nextInt(100);
        for (int number = 0, count = 2 + random.nextInt(90); number < count; number++) {
            Task.Builder task = Task.builder((random.nextBoolean() ? "a" : "b") + number);
            for (int i = random.nextInt(3); i >= 0; i--) {
                task.argument(TAGS[random.nextInt(TAGS.length)], graph.view(randomView(random)));
            }
            if (number > 0 && random.nextInt(100) < chained) {
                task.after(graph.tasks()
                        .get(Math.max(0, number - 1 - random.nextInt(3)))
                        .name());
            }
            graph.beginScope(random.nextInt(6) == 0);
            graph.submit(task.build());
            graph.endScope();
            if (random.nextInt(60) == 0) {
                graph.nextRun();
            }
        }
        return graph;
    }

    private static String randomView(Random random) {
        int row = random.nextInt(10);
        int column = random.nextInt(10);
        return (random.nextInt(5) == 0 ? "M" : "K")
                + switch (random.nextInt(10)) {
                    case 0 -> "[:, " + column + "]";
                    case 1 -> ".T[" + row + "::3, " + column + ":]";
                    case 2 -> "[offset=" + (row * 15 + column) + ", shape=3x2, strides=" + (1 + row) + "x5]";
                    case 3 -> "[" + row + "]";
                    default -> "[%d:%d, %d:%d]".formatted(row, row + 1 + column % 3, column, column + 1 + row % 3);
                };
    }

    /** Every racing pair, in the order of its later task, and whether it is a hazard. */
    private static Map<Pair, Boolean> everyRace(Plan plan) {
        List<Task> tasks = plan.graph().tasks();
        Map<Pair, Boolean> races = new LinkedHashMap<>();
        BitSet[] ancestors = new BitSet[tasks.size()];
        for (int later = 0; later < tasks.size(); later++) {
            ancestors[later] = new BitSet();
            for (int producer : plan.promised(later)) {
                ancestors[later].or(ancestors[producer]);
                ancestors[later].set(producer);
            }
            for (int earlier = 0; earlier < later; earlier++) {
                boolean trusting =
                        !plan.isManual(earlier) && !plan.isManual(later) && plan.run(earlier) == plan.run(later);
                for (Argument a : tasks.get(earlier).arguments()) {
                    for (Argument b : tasks.get(later).arguments()) {
                        if (!ancestors[later].get(earlier) && conflict(a, b)) {
                            boolean hazard = trusting && !plan.isManual(a.view().tensor());
                            races.merge(new Pair(earlier, later), hazard, Boolean::logicalOr);
                        }
                    }
                }
            }
        }
        return races;
    }

    private static boolean conflict(Argument a, Argument b) {
        return a.tag() != Tag.NO_DEP
                && b.tag() != Tag.NO_DEP
                && (a.tag() != Tag.INPUT || b.tag() != Tag.INPUT)
                && a.view().tensor().equals(b.view().tensor())
                && ExactOverlap.between(a.view(), b.view());
    }

    @Test
    void pairsAreCountedASetAtATime() {
        GraphBuilder graph = new GraphBuilder();
        Tensor tensor = graph.declare(Tensor.parse("K:4"));
        for (int i = 0; i < 5_000; i++) {
            graph.submit(
                    Task.builder("w" + i).argument(Tag.OUTPUT, tensor.whole()).build());
        }
        RaceReport report = RaceReport.of(Plan.of(graph.build(), Settings.DEFAULT));
        assertThat(report.groups()).extracting(RaceReport.Group::pairs).containsExactly(5_000L * 4_999 / 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            K          | K[3]        | K[3]
            K[0:8, :]  | K[4:12, 2:] | K[4:8, 2:16]
            K[3]       | K[:, 5]     | K[3, 5]
            K[::2, 0]  | K.T[0, 4:]  | K[4, 0], K[6, 0], K[8, 0] and 3 more
            K[offset=0, shape=9, strides=1] | K[offset=4, shape=9, strides=1] | K[4:9] (as 256)
            """)
    void theSharedRegionIsPutAsPlainlyAsItCanBe(String a, String b, String region) {
        GraphBuilder graph = new GraphBuilder();
        graph.declare(Tensor.parse("K:16x16"));
        assertThat(SharedRegion.describe(graph.view(a), graph.view(b))).isEqualTo(region);
    }
}
