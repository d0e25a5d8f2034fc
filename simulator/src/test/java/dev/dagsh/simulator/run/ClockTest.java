package dev.dagsh.simulator.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.scene.GeneratedScene;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.device.GraphModel;
import dev.dagsh.simulator.timing.CoreLoad;
import dev.dagsh.simulator.timing.CriticalPath;
import dev.dagsh.simulator.timing.Prediction;
import dev.dagsh.simulator.timing.RunTimes;
import dev.dagsh.simulator.timing.TaskStory;
import dev.dagsh.simulator.timing.timeline.Bar;
import dev.dagsh.simulator.timing.timeline.Timeline;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockTest {
    private static final Settings ONE_CLUSTER =
            Settings.DEFAULT.with(Setting.RUNTIME, "tmr").with(Setting.CLUSTERS, "1");

    /** What the steps themselves add, at a nanosecond each. */
    private static final double STEPS_US = 0.05;

    private static RunResult run(Settings settings, TaskBuilder... tasks) {
        return new Runner(scene(settings, tasks)).timed();
    }

    private static GraphScene scene(Settings settings, TaskBuilder... tasks) {
        GraphBuilder graph = new GraphBuilder();
        Arrays.stream(tasks).forEach(task -> graph.submit(task.build()));
        return new GraphScene(graph.build(), settings);
    }

    private static TaskBuilder task(String name) {
        return Task.builder(name).on(Shape.AIC).durationNanos(10_000);
    }

    private static double micros(Cost... costs) {
        return Arrays.stream(costs).mapToLong(Cost::defaultNanos).sum() / 1000.0;
    }

    @Test
    void aLoneBlockTakesJustItsDuration() {
        assertThat(run(ONE_CLUSTER, task("A")).makespanUs()).isEqualTo(10.0);
    }

    @Test
    void aRunTooLongToCountIsRefused() {
        TaskBuilder aYearEach = task("A").blocks(400).durationNanos(365 * 86_400_000_000_000L);

        assertThatThrownBy(() -> run(ONE_CLUSTER, aYearEach)).hasMessageContaining("limit of 100 years");
    }

    @Test
    void aPendingBlockFollowsAfterTheTurnaround() {
        assertThat(run(ONE_CLUSTER, task("A").blocks(2)).makespanUs())
                .isCloseTo(20 + micros(Cost.TURNAROUND), within(STEPS_US));
    }

    @Test
    void anEdgeCostsTheWholeWayThroughTheScheduler() {
        assertThat(run(ONE_CLUSTER, task("A"), task("B").after("A")).makespanUs())
                .isCloseTo(
                        20 + micros(Cost.NOTICE, Cost.COLLECT, Cost.RELEASE, Cost.DISPATCH, Cost.LAUNCH),
                        within(STEPS_US));
    }

    @Test
    void withOneSlotACoreWaitsForItsScheduler() {
        assertThat(run(ONE_CLUSTER.with(Setting.PENDING_SLOTS, "off"), task("A").blocks(2))
                        .makespanUs())
                .isCloseTo(20 + micros(Cost.NOTICE, Cost.COLLECT, Cost.DISPATCH, Cost.LAUNCH), within(STEPS_US));
    }

    @Test
    void aCostThatIsSetIsCharged() {
        TaskBuilder[] pair = {task("A"), task("B").after("A")};

        assertThat(run(ONE_CLUSTER.with(Setting.COST_COLLECT, "5us"), pair).makespanUs())
                .isCloseTo(run(ONE_CLUSTER, pair).makespanUs() + 5 - micros(Cost.COLLECT), within(STEPS_US));
    }

    @Test
    void theBlocksOfABatchStartTogether() {
        Settings oneScheduler = Settings.DEFAULT.with(Setting.SCHEDULERS, "1");

        assertThat(run(oneScheduler, task("A").blocks(24)).makespanUs()).isEqualTo(10.0);
    }

    private static List<Double> starts(Settings settings, TaskBuilder... tasks) {
        RunTimes times = Prediction.of(scene(settings, tasks)).times();
        return IntStream.range(0, tasks.length)
                .mapToObj(task -> TaskStory.of(times, task, settings).startUs())
                .toList();
    }

    @Test
    void tmrReleasesTheNewestConsumerFirstAndTheRunReplaysWithoutAClock() {
        TaskBuilder[] fan = {task("A"), task("old").after("A"), task("new").after("A")};
        GraphScene scene = scene(ONE_CLUSTER, fan);
        RecordedRun timed = RecordedRun.of(scene, new Runner(scene).timed());

        assertThat(starts(ONE_CLUSTER, fan).get(2))
                .isLessThan(starts(ONE_CLUSTER, fan).get(1));
        assertThat(RecordedRun.of(scene, timed.schedule()).result().status()).isEqualTo(Status.OK);
    }

    @Test
    void theHostsSchedulerKeepsUpWithSubmitsSoAGroupReservesItsWorkers() {
        List<Double> starts = starts(
                Settings.DEFAULT.with(Setting.RUNTIME, "host"),
                task("first").workers(List.of(0)).durationNanos(50_000),
                task("group").workers(List.of(0, 1)),
                task("last").workers(List.of(1)));

        assertThat(starts).isSorted();
        assertThat(starts.get(1)).isBetween(50.0, 55.0);
    }

    @Test
    void aStagedConsumerNeedsOnlyItsDoorbell() {
        RunResult result =
                run(ONE_CLUSTER, task("A").earlyResolve(true), task("B").after("A"));

        assertThat(result.makespanUs())
                .isCloseTo(
                        20 + micros(Cost.NOTICE, Cost.COLLECT, Cost.RELEASE, Cost.RING, Cost.DOORBELL),
                        within(STEPS_US));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hbg", "tmr"})
    void aChainOfFlaggedTasksEndsSoonerWithEarlyDispatch(String runtime) {
        TaskBuilder[] chain = new TaskBuilder[8];
        for (int i = 0; i < chain.length; i++) {
            chain[i] = Task.builder("t" + i)
                    .earlyResolve(true)
                    .after(i == 0 ? new String[0] : new String[] {"t" + (i - 1)});
        }
        Settings on = Settings.DEFAULT.with(Setting.RUNTIME, runtime);

        assertThat(run(on, chain).makespanUs())
                .isLessThan(run(on.with(Setting.EARLY_DISPATCH, "off"), chain).makespanUs());
    }

    @ParameterizedTest
    @ValueSource(strings = {"hbg", "tmr", "host"})
    void noRunBeatsItsCriticalPathOrItsCoresAndNoActorDoesTwoThingsAtOnce(String runtime) {
        int judged = 0;
        for (long seed = 0; seed < 100; seed++) {
            Timeline timeline = Timeline.ofTimedRun(new Runner(GeneratedScene.of(seed, runtime)));
            RunResult result = timeline.result();
            if (result.fault() != null) {
                assertThat(result.fault().kind()).as("seed %d", seed).isIn(FaultKind.CAPACITY, FaultKind.TASK_FAILED);
                continue;
            }
            judged++;
            RunContext graph = ((GraphModel) timeline.model()).context();
            double spanNanos = Math.rint(result.makespanUs() * 1000);
            assertThat(result.status()).as("seed %d", seed).isEqualTo(Status.OK);
            assertThat(spanNanos)
                    .as("seed %d", seed)
                    .isGreaterThanOrEqualTo(CriticalPath.of(graph).nanos());
            assertThat(CoreLoad.of(graph)).allMatch(load -> load.busyNanos() <= spanNanos * load.count());
            long[] freeAt = new long[graph.actors().size()];
            for (Bar bar : timeline.bars()) {
                assertThat(bar.start()).as("seed %d: %s", seed, bar).isBetween(freeAt[bar.actor()], bar.end());
                freeAt[bar.actor()] = bar.end();
            }
        }
        assertThat(judged).isGreaterThan(30);
    }
}
