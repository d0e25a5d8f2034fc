package dev.dagsh.simulator.search.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
final class SweepTest {
    private static final Scene SCENE = scene();
    private static final SeedRange SEEDS = SeedRange.of(100, 1500);
    private static final SeedRange ENDLESS = SeedRange.of(100, Long.MAX_VALUE / 2);

    /** The plain reference: each seed on a model that has run nothing else. */
    private static final List<RunResult> RUNS = LongStream.range(SEEDS.first(), SEEDS.end())
            .mapToObj(seed -> new Runner(SCENE).seeded(seed))
            .toList();

    private static final List<Long> FAILING = RUNS.stream()
            .filter(run -> run.fault() != null)
            .map(RunResult::seed)
            .toList();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void countsAndRunsAreThoseOfTheSeedsOneByOne(int jobs) {
        SweepResult counted = new Sweep(SCENE, SEEDS).jobs(jobs).run();
        assertThat(FAILING).hasSizeBetween(2, RUNS.size() - 1);
        assertThat(counted.seeds()).containsExactly(SEEDS);
        assertThat(counted.faults())
                .containsEntry(FaultKind.LOST_DEPENDENCY, new Count(FAILING.size(), FAILING.get(0)));

        List<RunResult> runs = new ArrayList<>();
        assertThat(new Sweep(SCENE, SEEDS).jobs(jobs).onRuns(runs::addAll).run())
                .isEqualTo(counted);
        assertThat(runs).isEqualTo(RUNS);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7})
    void stoppingOnAFaultCountsUpToTheLowestFailingSeed(int jobs) {
        SweepResult counted =
                new Sweep(SCENE, ENDLESS).jobs(jobs).stopOnFault(true).run();
        assertThat(counted.seeds()).containsExactly(new SeedRange(SEEDS.first(), FAILING.get(0) + 1));
        assertThat(counted.failures()).isOne();
    }

    @Test
    void anAllowedFaultNeitherCountsNorStops() {
        SweepResult counted = new Sweep(SCENE, SEEDS)
                .stopOnFault(true)
                .allow(Set.of(FaultKind.LOST_DEPENDENCY))
                .run();
        assertThat(counted.runs()).isEqualTo(SEEDS.count());
        assertThat(counted.failures()).isZero();
        assertThat(counted.allowed()).isEqualTo(FAILING.size());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aSweepThatIsCutShortEqualsAShorterOne(int jobs) {
        SweepResult interrupted = new Sweep(SCENE, ENDLESS)
                .jobs(jobs)
                .onProgress(soFar -> {
                    if (soFar.failures() > 0) {
                        Thread.currentThread().interrupt();
                    }
                })
                .run();
        assertThat(Thread.interrupted()).isTrue();
        SweepResult timed = new Sweep(SCENE, ENDLESS).jobs(jobs).within(1).run();
        for (SweepResult partial : List.of(interrupted, timed)) {
            assertThat(partial.runs()).isPositive();
            assertThat(partial).isEqualTo(new Sweep(SCENE, SeedRange.of(ENDLESS.first(), partial.runs())).run());
        }
    }

    @Test
    void aSceneThatIsNotParallelStaysOnTheCallingThread() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        new Sweep(new Watched(false, () -> threads.add(Thread.currentThread())), SEEDS)
                .jobs(4)
                .run();
        assertThat(threads).containsExactly(Thread.currentThread());

        threads.clear();
        new Sweep(new Watched(true, () -> threads.add(Thread.currentThread())), SEEDS)
                .jobs(4)
                .run();
        assertThat(threads).hasSize(4).doesNotContain(Thread.currentThread());
    }

    @Test
    void aRefusalOnAnotherThreadReachesTheCaller() {
        Scene refused = new Watched(true, () -> {
            throw new BadInputException("too large");
        });
        assertThatThrownBy(new Sweep(refused, SEEDS).jobs(2)::run).isInstanceOf(BadInputException.class);
    }

    @ParameterizedTest
    @CsvSource({"0,1000,3", "5,2,7", "1,9223372036854775806,8"})
    void shardsCoverTheSeedsOnceAndEvenly(long first, long count, int shards) {
        SeedRange all = SeedRange.of(first, count);
        List<SeedRange> shares = LongStream.rangeClosed(1, shards)
                .mapToObj(i -> all.shard(i, shards))
                .toList();
        assertThat(SeedRange.join(shares)).containsExactly(all);
        assertThat(shares)
                .allSatisfy(share -> assertThat(share.count() - count / shards).isBetween(0L, 1L));
    }

    /** Wilson's bounds are the two rates that lie 1.96 of their own standard errors from the one observed. */
    @ParameterizedTest
    @CsvSource({"31,1000", "1,29", "0,20", "20,20", "3,1000000000000"})
    void theIntervalIsWilsons(long failures, long runs) {
        Interval interval = Interval.wilson(failures, runs);
        double observed = (double) failures / runs;
        assertThat(observed).isBetween(interval.low(), interval.high());
        assertThat(interval.low()).isLessThan(interval.high());
        for (double bound : new double[] {interval.low(), interval.high()}) {
            assertThat(Math.abs(observed - bound) * runs)
                    .isCloseTo(1.96 * Math.sqrt(bound * (1 - bound) * runs), within(0.001));
        }
    }

    private static Scene scene() {
        GraphBuilder graph = new GraphBuilder();
        graph.declare(Tensor.parse("K:16:f32"));
        graph.beginScope(false);
        graph.submit(Task.builder("A").argument(Tag.OUTPUT, graph.view("K")).build());
        graph.submit(Task.builder("B").argument(Tag.OUTPUT, graph.view("K")).build());
        graph.endScope();
        graph.submit(Task.builder("C").argument(Tag.INPUT, graph.view("K")).build());
        return new GraphScene(
                graph.build(),
                Settings.DEFAULT.with(Setting.RUNTIME, "host").with(Setting.DEFECT, "erase-unconditional"));
    }

    private record Watched(boolean parallel, Runnable onNewModel) implements Scene {
        @Override
        public Settings settings() {
            return SCENE.settings();
        }

        @Override
        public Scene with(Settings settings) {
            throw new UnsupportedOperationException();
        }

        @Override
        public String hash() {
            return SCENE.hash();
        }

        @Override
        public Model newModel() {
            onNewModel.run();
            return SCENE.newModel();
        }
    }
}
