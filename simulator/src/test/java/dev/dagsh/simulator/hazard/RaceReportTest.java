package dev.dagsh.simulator.hazard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RaceReportTest {
    private static final Tag[] TAGS = {Tag.INPUT, Tag.INPUT, Tag.INOUT, Tag.INOUT, Tag.OUTPUT, Tag.NO_DEP};

    private record Pair(int earlier, int later) {}

    @Property(tries = 80, seed = "6")
    void agreesWithALookAtEveryPair(@ForAll long seed) {
        Random random = new Random(seed);
        Settings settings = Settings.DEFAULT.with(Setting.RUNTIME, random.nextBoolean() ? "host" : "hbg");
        Plan plan = Plan.of(randomGraph(random).build(), settings);
        Map<Pair, Concern> races = everyRace(plan);
        List<Pair> hazards = races.keySet().stream()
                .filter(pair -> races.get(pair) == Concern.HAZARD)
                .toList();

        assertCounts(plan, races);

        HazardPairs pairs = new HazardPairs(plan);
        races.forEach((pair, concern) -> assertThat(
                        pairs.findRival(pair.later(), rival -> rival == pair.earlier()) >= 0)
                .isEqualTo(concern == Concern.HAZARD));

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

    /** Windows wide enough for whole branches of the index to overlap, with steps that do and do not fit its frame. */
    @Property(tries = 12, seed = "7")
    void wideWindowsAgreeToo(@ForAll long seed) {
        Random random = new Random(seed);
        GraphBuilder graph = new GraphBuilder();
        graph.declare(Tensor.parse("K:40x24"));
        int usualStep = 1 + random.nextInt(3);
        graph.beginScope(true);
        for (int number = 0; number < 120; number++) {
            int row = random.nextInt(20);
            int column = random.nextInt(12);
            String view = "K[%d:%d, %d:%d:%d]%s"
                    .formatted(
                            row,
                            row + 12 + random.nextInt(9),
                            column,
                            column + 12,
                            random.nextInt(40) == 0 ? 1 + random.nextInt(5) : usualStep,
                            random.nextInt(10) == 0 ? ".T" : "");
            graph.submit(Task.builder("t" + number)
                    .argument(TAGS[random.nextInt(TAGS.length)], graph.view(view))
                    .build());
        }
        Plan plan = Plan.of(graph.build(), Settings.DEFAULT);
        assertCounts(plan, everyRace(plan));
    }

    private static void assertCounts(Plan plan, Map<Pair, Concern> races) {
        RaceReport report = report(plan);
        for (Concern concern : Concern.values()) {
            assertThat(report.pairs(concern))
                    .as("%s", concern)
                    .isEqualTo(Collections.frequency(races.values(), concern));
            for (RaceReport.Group group : report.groups(concern)) {
                Race race = group.example();
                assertThat(races.get(pair(plan, race))).isEqualTo(concern);
                assertThat(share(race.earlier().view(), race.later().view())).isTrue();
            }
        }
    }

    private static RaceReport report(Plan plan) {
        return GraphCheck.of(plan, RuntimeKind.HBG).races();
    }

    @Property(tries = 15, seed = "8")
    void fixesClearEveryGravePairAndEachIsNeeded(@ForAll long seed) {
        Graph graph = randomGraph(new Random(seed)).build();
        List<Fixes.Fix> fixes = Fixes.of(Plan.of(graph, Settings.DEFAULT), Concern.SUSPECT);
        Plan fixed = Plan.of(GraphCheckTest.with(graph, fixes), Settings.DEFAULT);
        assertThat(everyRace(fixed).values()).doesNotContain(Concern.HAZARD, Concern.SUSPECT);

        BitSet[] ancestors = ancestors(fixed);
        Map<Pair, Concern> before = everyRace(Plan.of(graph, Settings.DEFAULT));
        for (Fixes.Fix fix : fixes) {
            Pair pair = new Pair(
                    graph.indexOf(fix.producer().name()),
                    graph.indexOf(fix.consumer().name()));
            assertThat(before.get(pair)).isIn(Concern.HAZARD, Concern.SUSPECT);
            assertThat(IntStream.of(fixed.producers(pair.later()))
                            .noneMatch(other -> ancestors[other].get(pair.earlier())))
                    .as("no other path for %s", pair)
                    .isTrue();
        }
    }

    @Test
    void theHazardsThatAnEditMakesAreThoseThatWereNotThereBefore() {
        GraphBuilder graph = new GraphBuilder();
        View whole = graph.declare(Tensor.parse("K:4")).whole();
        graph.submit(Task.builder("A").argument(Tag.OUTPUT, whole).build());
        graph.submit(Task.builder("B").argument(Tag.OUTPUT, whole).build());
        graph.submit(
                Task.builder("C").argument(Tag.OUTPUT, whole).after("A", "B").build());
        HazardPairs before = new HazardPairs(Plan.of(graph.build(), Settings.DEFAULT));
        graph.replace(graph.tasks().get(2).toBuilder().withoutAfter().after("A").build());
        HazardPairs after = new HazardPairs(Plan.of(graph.build(), Settings.DEFAULT));

        HazardPairs.Surplus made = after.notIn(before, task -> task, 5);
        assertThat(made.pairs()).isOne();
        assertThat(made.examples()).singleElement().hasToString("B and C both write K");
        assertThat(before.notIn(after, task -> task, 5).pairs()).isZero();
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
            TaskBuilder task = Task.builder((random.nextBoolean() ? "a" : "b") + number);
            for (int i = random.nextInt(3); i >= 0; i--) {
                task.argument(TAGS[random.nextInt(TAGS.length)], graph.view(randomView(random)));
            }
            if (random.nextInt(12) == 0) {
                task.allocate(Tensor.parse("T" + number + ":4")).on(random.nextBoolean() ? Shape.DUMMY : Shape.AIV);
            }
            if (random.nextInt(6) == 0) {
                task.argument(
                        TAGS[random.nextInt(TAGS.length)],
                        graph.tensors().get(graph.tensors().size() - 1).whole());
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
                    case 4 -> "[" + row + ":" + row + "]";
                    default -> "[%d:%d, %d:%d]".formatted(row, row + 1 + column % 3, column, column + 1 + row % 3);
                };
    }

    /** Every racing pair, in the order of its later task. */
    private static Map<Pair, Concern> everyRace(Plan plan) {
        List<Task> tasks = plan.graph().tasks();
        Map<Pair, Concern> races = new LinkedHashMap<>();
        BitSet[] ancestors = ancestors(plan);
        for (int later = 0; later < tasks.size(); later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                if (ancestors[later].get(earlier) || plan.run(earlier) != plan.run(later)) {
                    continue;
                }
                for (Argument a : accesses(tasks.get(earlier))) {
                    for (Argument b : accesses(tasks.get(later))) {
                        if ((a.tag().writes() || b.tag().writes()) && share(a.view(), b.view())) {
                            races.merge(
                                    new Pair(earlier, later),
                                    concern(plan, earlier, a, later, b),
                                    BinaryOperator.minBy(Comparator.<Concern>naturalOrder()));
                        }
                    }
                }
            }
        }
        return races;
    }

    private static BitSet[] ancestors(Plan plan) {
        BitSet[] ancestors = new BitSet[plan.graph().tasks().size()];
        for (int task = 0; task < ancestors.length; task++) {
            ancestors[task] = new BitSet();
            for (int producer : plan.producers(task)) {
                ancestors[task].or(ancestors[producer]);
                ancestors[task].set(producer);
            }
        }
        return ancestors;
    }

    private static List<Argument> accesses(Task task) {
        return task.arguments().stream()
                .filter(argument -> argument.tag() != Tag.ALLOC || task.on() != Shape.DUMMY)
                .toList();
    }

    private static Concern concern(Plan plan, int earlier, Argument a, int later, Argument b) {
        if (a.tag() == Tag.NO_DEP || b.tag() == Tag.NO_DEP) {
            return Concern.NO_DEP;
        }
        int manual = (plan.isManual(earlier) ? 1 : 0) + (plan.isManual(later) ? 1 : 0);
        boolean optedOut = plan.isManual(a.view().tensor());
        if (manual == 0 && !optedOut) {
            return Concern.HAZARD;
        }
        return manual == 1 && !optedOut && a.tag().writes() && b.tag().reads() ? Concern.SUSPECT : Concern.UNCHECKED;
    }

    private static boolean share(View a, View b) {
        return a.tensor().equals(b.tensor()) && new ExactOverlap().between(a, b) == ExactOverlap.Answer.SHARED;
    }

    @Test
    void pairsAreCountedASetAtATime() {
        GraphBuilder graph = new GraphBuilder();
        Tensor tensor = graph.declare(Tensor.parse("K:4"));
        for (int i = 0; i < 5_000; i++) {
            graph.submit(
                    Task.builder("w" + i).argument(Tag.OUTPUT, tensor.whole()).build());
        }
        RaceReport report = report(Plan.of(graph.build(), Settings.DEFAULT));
        assertThat(report.groups(Concern.HAZARD))
                .extracting(RaceReport.Group::pairs)
                .containsExactly(5_000L * 4_999 / 2);
    }

    /** Compared pair by pair, these would pass the limit on comparisons. */
    @Test
    void aSlidingWindowIsCountedASetAtATime() {
        assertThat(report(windows(8_000, i -> "K[" + i + ":" + (i + 8_000) + "]"))
                        .pairs(Concern.HAZARD))
                .isEqualTo(8_000L * 7_999 / 2);
    }

    @Test
    void comparisonsAreRefusedOnceTheyOutgrowTheArguments() {
        View view = Tensor.parse("K:4").whole();
        Comparisons comparisons = new Comparisons();
        for (int access = 0; access < 100_000; access++) {
            comparisons.allowForAccess();
            comparisons.spend(900, view);
        }
        assertThatThrownBy(() -> comparisons.spend(20_000_000, view))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("limit", "views of K");
    }

    private static Plan windows(int tasks, IntFunction<String> view) {
        GraphBuilder graph = new GraphBuilder();
        graph.declare(Tensor.parse("K:1000000"));
        for (int i = 0; i < tasks; i++) {
            graph.submit(Task.builder("w" + i)
                    .argument(Tag.OUTPUT, graph.view(view.apply(i)))
                    .build());
        }
        return Plan.of(graph.build(), Settings.DEFAULT);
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
