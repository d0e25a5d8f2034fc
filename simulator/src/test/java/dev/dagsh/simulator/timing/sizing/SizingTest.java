package dev.dagsh.simulator.timing.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.capacity.Demand;
import dev.dagsh.runtime.capacity.HeapSearch;
import dev.dagsh.runtime.capacity.Resource;
import dev.dagsh.runtime.capacity.RingFit;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.scene.GeneratedScene;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.search.explore.Exploration;
import dev.dagsh.simulator.search.explore.Explorer;
import dev.dagsh.simulator.search.explore.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the sizes to what runs do with them. {@code -Ddagsh.sizedGraphs=600} tries that harder. */
class SizingTest {
    private static final int GRAPHS = Integer.getInteger("dagsh.sizedGraphs", 36);
    private static final int KIB = 1024;
    private static final Settings TMR =
            Settings.DEFAULT.with(Setting.RUNTIME, "tmr").with(Setting.CLUSTERS, "1");

    @ParameterizedTest
    @ValueSource(strings = {"tmr", "hbg"})
    void withTheLeastSizesNoRunMeetsCapacity(String runtime) {
        for (int seed = 0; seed < GRAPHS; seed++) {
            GraphScene scene = GeneratedScene.of(seed, runtime);
            Settings least = least(scene.graph(), scene.settings());
            assertThat(new Sizing(scene.graph(), least).fits())
                    .as("graph %d", seed)
                    .isTrue();
            assertThat(faults(scene.with(least), 10)).as("graph %d", seed).isEmpty();
        }
    }

    /** Long enough for the dependency pool to be freed, and wide enough to spill. */
    @Test
    void theLeastPoolsHoldInLongGraphsAndSmallerOnesOftenDoNot() {
        Set<String> failedPools = new TreeSet<>();
        for (int seed = 0; seed < GRAPHS / 6; seed++) {
            Graph graph = withManyEdges(random(seed), seed % 2 == 0);
            Settings least = least(graph, TMR.with(Setting.WINDOW, seed % 3 == 0 ? "4" : "16384"));
            for (Settings fitting :
                    List.of(least, least.with(Setting.WINDOW, seed % 3 == 0 ? least.text(Setting.WINDOW) : "16384"))) {
                assertThat(faults(new GraphScene(graph, fitting), 3))
                        .as("graph %d", seed)
                        .isEmpty();
            }
            int smaller = seed % 4 == 0 ? 4 : least.depPool(1).orElseThrow() / 2;
            for (Fault fault : faults(new GraphScene(graph, resized(least, Resource.DEP_POOL, 1, smaller)), 1)) {
                assertThat(fault.getMessage()).contains("pool of ring 1", "(error 4)");
                failedPools.add(fault.getMessage().contains("spill") ? "spill" : "dependency");
            }
        }
        assertThat(failedPools).containsExactly("dependency", "spill");
    }

    @Test
    void aSearchFindsThatTheNextSmallerWindowOrHeapFails() {
        int searches = 0;
        for (int seed = 0; seed < GRAPHS / 2; seed++) {
            Graph graph = scoped(random(seed), 6);
            Settings least = least(graph, TMR);
            for (int ring = 0; ring < Settings.RINGS; ring++) {
                List<Settings> smaller = new ArrayList<>();
                if (least.window(ring) > 4) {
                    smaller.add(resized(least, Resource.WINDOW, ring, least.window(ring) / 2));
                }
                if (least.heapBytes(ring) > KIB) {
                    smaller.add(resized(least, Resource.HEAP, ring, least.heapBytes(ring) - 1));
                }
                for (Settings settings : smaller) {
                    Exploration found = Explorer.explore(new GraphScene(graph, settings), Limits.DEFAULT, states -> {});
                    assertThat(found.fault()).as("graph %d, %s", seed, settings).isNotNull();
                    assertThat(found.fault().kind()).isEqualTo(FaultKind.CAPACITY);
                    searches++;
                }
            }
        }
        assertThat(searches).isGreaterThan(GRAPHS / 2);
    }

    @Test
    void everyHeapSizeIsJudgedAsARunFindsItThoughALargerCanFail() {
        int largerFails = 0;
        for (int seed = 0; seed < GRAPHS; seed++) {
            Graph graph = scoped(random(seed), 14);
            Sizing sizing = new Sizing(graph, TMR);
            long least = sizing.of(Resource.HEAP).get(1).least();
            HeapSearch search = RingFit.of(List.of(Demand.of(Plan.of(graph, TMR), RuntimeKind.TMR)), 1, RuntimeKind.TMR)
                    .heap();
            for (long size = Math.max(KIB, search.mostLive() - KIB); size <= search.safe() + KIB; size += KIB) {
                int failures = faults(new GraphScene(graph, resized(TMR, Resource.HEAP, 1, size)), 1)
                        .size();
                assertThat(failures).as("graph %d, heap %d", seed, size).isEqualTo(search.fits(size) ? 0 : 2);
                assertThat(size < least ? failures > 0 : size > least || failures == 0)
                        .isTrue();
                largerFails += size > least && failures > 0 ? 1 : 0;
            }
        }
        assertThat(largerFails).isPositive();
    }

    /** All become ready at once, so the scheduler's passes find work until the last has completed. */
    @ParameterizedTest
    @CsvSource({"40, 41", "600, 256"})
    void aBusySchedulerDropsNoReferenceUntilItsQueueIsFull(int tasks, int completedByThen) {
        GraphBuilder graph = new GraphBuilder();
        graph.submit(Task.builder("gate").durationNanos(1_000_000).build());
        for (int number = 0; number < tasks; number++) {
            graph.beginScope(false);
            graph.submit(
                    Task.builder("t" + number).on(Shape.DUMMY).after("gate").build());
            graph.endScope();
        }
        graph.submit(Task.builder("last").after("gate").durationNanos(1_000_000).build());
        Runner runner = new Runner(new GraphScene(graph.build(), TMR));
        List<Event> events = new ArrayList<>();
        runner.model()
                .events()
                .listen((event, task, other, value) -> events.add(event), Event.COMPLETED, Event.CONSUMED);
        runner.timed();
        assertThat(events.indexOf(Event.CONSUMED)).isEqualTo(completedByThen);
    }

    private static Random random(int seed) {
        return new Random(seed * 0x9E3779B97F4A7C15L);
    }

    private static Settings least(Graph graph, Settings settings) {
        Sizing sizing = new Sizing(graph, settings);
        Settings least = settings;
        for (Resource resource : Resource.values()) {
            long[] sizes =
                    sizing.of(resource).stream().mapToLong(RingSize::least).toArray();
            least = least.with(resource.setting(settings.runtime()), resource.value(sizes));
        }
        return least;
    }

    private static Settings resized(Settings settings, Resource resource, int ring, long size) {
        long[] sizes = new long[Settings.RINGS];
        Arrays.setAll(sizes, each -> each == ring ? size : resource.size(settings, each));
        return settings.with(resource.setting(RuntimeKind.TMR), resource.value(sizes));
    }

    /** Those of some seeded runs, and of one in which the orchestrator runs ahead whenever it can. */
    private static List<Fault> faults(GraphScene scene, int seeds) {
        Runner runner = new Runner(scene);
        Outcome eager = new Run(scene.newModel(), scene.settings()).finish((awake, step) -> awake.next(0));
        return Stream.concat(IntStream.range(0, seeds).mapToObj(runner::trial), Stream.of(eager))
                .map(Outcome::fault)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Mostly short scopes in ring 1, whose tasks allocate. */
    private static Graph scoped(Random random, int tasks) {
        GraphBuilder graph = new GraphBuilder();
        for (int number = 0; number < tasks; number++) {
            while (graph.scopeDepth() > 0 && random.nextInt(5) < 2) {
                graph.endScope();
            }
            while (random.nextInt(10) < (graph.scopeDepth() == 0 ? 9 : 1)) {
                graph.beginScope(false);
            }
            TaskBuilder task = Task.builder("t" + number).on(Shape.DUMMY);
            if (random.nextInt(5) > 0) {
                task.allocate(Tensor.parse("T" + number + ":" + (1 + random.nextInt(6 * KIB)) + ":u8"));
            }
            graph.submit(task.build());
        }
        return graph.build();
    }

    private static Graph withManyEdges(Random random, boolean wide) {
        GraphBuilder graph = new GraphBuilder();
        int roots = wide ? 70 + random.nextInt(60) : 3;
        List<String> names = new ArrayList<>();
        for (int number = 0; number < roots + (wide ? 12 : 200); number++) {
            if (number >= roots && graph.scopeDepth() == 0) {
                graph.beginScope(false);
            }
            TaskBuilder task = Task.builder("t" + number).on(wide ? Shape.DUMMY : Shape.AIV);
            if (number >= roots) {
                task.after(wide ? names.subList(0, roots) : List.of());
                random.ints(random.nextInt(4), Math.max(0, number - 12), number)
                        .forEach(at -> task.after(names.get(at)));
            }
            names.add(graph.tasks().get(graph.submit(task.build())).name());
            if (graph.scopeDepth() > 0 && random.nextInt(5) == 0) {
                graph.endScope();
            }
        }
        return graph.build();
    }
}
