package dev.dagsh.simulator.format.capture;

import static dev.dagsh.simulator.format.capture.MadeUpRun.AIV;
import static dev.dagsh.simulator.format.capture.MadeUpRun.DUMMY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.export.DepsWriter;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.timing.Prediction;
import dev.dagsh.simulator.timing.SpanAccount;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TodaysTimingTest {
    @TempDir
    Path folder;

    /** Task 1 follows task 0 on one core. Each runs for 10 us. */
    private static MadeUpRun pair() {
        return new MadeUpRun()
                .task(0, AIV, 1)
                .task(1, AIV, 1, 0)
                .row(0, 1, 1_000, 4_000, 14_000, 14_500)
                .row(1, 1, 17_000, 17_700, 27_700, 28_200);
    }

    private static Timing timing(LoadedCapture capture) {
        return capture.graph().timing();
    }

    private static Map<Cost, Long> costs(LoadedCapture capture) {
        return timing(capture).costs().measured();
    }

    private static GraphScene scene(LoadedCapture capture) {
        return new GraphScene(capture.graph(), capture.settings());
    }

    private static double predictedUs(LoadedCapture capture) {
        return Prediction.of(scene(capture)).spanUs();
    }

    @Test
    void aCoresFirstLaunchHasAMedianOfItsOwn() throws IOException {
        assertThat(costs(pair().load(folder)))
                .contains(entry(Cost.FIRST_LAUNCH, 3_000L), entry(Cost.WARM_LAUNCH, 700L));
    }

    @Test
    void aGatedWaitMeasuresNoCost() throws IOException {
        LoadedCapture capture = new MadeUpRun()
                .task(0, AIV, 1)
                .task(1, AIV, 1, 0)
                .task(2, "[1, -1, -1]", 1, 0)
                .row(0, 1, 1_000, 1_800, 90_000, 90_500)
                .row(1, 2, 3_000, 91_000, 92_000, 92_500)
                .row(2, 0, 3_500, 91_100, 93_000, 93_500)
                .load(folder);

        assertThat(costs(capture)).contains(entry(Cost.LAUNCH, 800L), entry(Cost.DOORBELL, 700L));
    }

    @Test
    void aStagedRowShowsTheFlagsThatAnOlderGraphLacks() throws IOException {
        MadeUpRun run = pair().task(2, AIV, 1, 1).row(2, 2, 18_000, 28_600, 30_000, 30_500);
        run.load(folder);
        Files.writeString(folder.resolve("deps.json"), run.deps().replace("early_dispatch", "unknown"));

        assertThat(LoadedCapture.read(folder).graph().tasks())
                .extracting(Task::earlyResolve)
                .containsExactly(false, true, false);
    }

    @Test
    void coresThatNoSchedulerHadAreNoPartOfTheChip() throws IOException {
        String wider = pair().timing()
                .replace("\"aiv\"]", "\"aiv\", \"aic\", \"aiv\", \"aiv\"]")
                .replace("[0, 0, 0]", "[0, 0, 0, -1, -1, -1]");

        assertThat(pair().load(folder, wider).settings().clusters()).isEqualTo(1);
        assertThat(pair().load(folder, wider.replace("-1", "0")).settings().clusters())
                .isEqualTo(2);
    }

    @Test
    void onlyPhasesThatMeasureACostCount() throws IOException {
        LoadedCapture capture = pair().phase("dispatch", 400, 1_000, 1)
                .phase("dispatch", 5_000, 5_200, 24)
                .phase("dispatch", 16_000, 17_000, 0)
                .phase("resolve", 14_600, 16_000, 1)
                .phase("release", 20_000, 25_000, 9)
                .phase("unheard_of", 20_000, 25_000, 9)
                .load(folder);

        assertThat(capture.warnings()).isEmpty();
        assertThat(costs(capture)).containsEntry(Cost.DISPATCH, 600L).doesNotContainKey(Cost.RELEASE);
    }

    @Test
    void aPassCostsMoreForItsFirstCoreAndTheRunsFirstPassMostOfAll() throws IOException {
        MadeUpRun run = pair().phase("complete", 2_000, 11_500, 1);
        for (long pass = 0; pass < 6; pass++) {
            int cores = pass < 3 ? 1 : (int) pass;
            run.phase("complete", 20_000L + 5_000 * pass, 21_100L + 5_000 * pass + 400L * cores, cores);
        }

        assertThat(costs(run.load(folder)))
                .contains(
                        entry(Cost.FIRST_COLLECT, 1_500L),
                        entry(Cost.FURTHER_COLLECT, 400L),
                        entry(Cost.COLD_COLLECT, 8_000L));
    }

    @Test
    void aSubmitEndsWhenItDidUnlessItsCostIsSet() throws IOException {
        LoadedCapture capture = new MadeUpRun()
                .task(0, AIV, 1)
                .task(1, AIV, 1)
                .submit(0, 100, 500)
                .submit(1, 300_000, 300_400)
                .row(0, 1, 1_000, 1_700, 11_700, 12_200)
                .row(1, 1, 301_000, 301_700, 311_700, 312_200)
                .load(folder);
        GraphScene quick = scene(capture).with(capture.settings().with(Setting.COST_SUBMIT, "400ns"));

        assertThat(predictedUs(capture)).isCloseTo(310, within(1.0));
        assertThat(SpanAccount.measured(scene(capture)).submitNanos()).isEqualTo(300_400 - 1_700);
        assertThat(Prediction.of(quick).spanUs()).isLessThan(13);
    }

    @Test
    void ofSeveralEpochsOneWholeRunIsUsed() throws IOException {
        LoadedCapture capture = pair().nextEpoch()
                .row(0, 1, 501_000, 502_000, 507_000, 507_500)
                .row(1, 1, 509_000, 510_000, 515_000, 515_500)
                .nextEpoch()
                .row(0, 1, 901_000, 902_000, 903_000, 903_500)
                .load(folder);

        assertThat(timing(capture).spanNanos()).isEqualTo(13_000);
        assertThat(costs(capture)).containsEntry(Cost.LAUNCH, 1_000L);
        assertThat(capture.warnings()).singleElement().asString().contains("3 runs", "epoch 2");
    }

    @Test
    void theLastRetainedRunStandsInForTheUsualFile() throws IOException {
        Files.writeString(folder.resolve("deps.json"), pair().deps());
        for (int kept : new int[] {9, 10}) {
            Path file =
                    Files.createDirectory(folder.resolve("swimlane-" + kept)).resolve("records_e" + kept + ".json");
            Files.writeString(file, pair().timing().replace("27700", Integer.toString(27_000 + kept)));
        }

        LoadedCapture capture = LoadedCapture.read(folder);

        assertThat(timing(capture).spanNanos()).isEqualTo(23_010);
        assertThat(capture.warnings()).singleElement().asString().contains("records_e10.json", "2 retained runs");
    }

    @Test
    void everyFileIsFoundInAnyLetterCase() throws IOException {
        Files.writeString(folder.resolve("DEPS.json"), pair().deps());
        Files.writeString(folder.resolve("Chip_Swimlane_Records.JSON"), pair().timing());
        Files.writeString(folder.resolve("Name_Map_x.Json"), "{\"callable_id_to_name\": {\"0\": \"silu\"}}");
        Files.writeString(folder.resolve("PMU.CSV"), "");

        LoadedCapture capture = LoadedCapture.read(folder);

        assertThat(timing(capture).spanNanos()).isEqualTo(23_700);
        assertThat(capture.graph().tasks().get(0).kernelName()).isEqualTo("silu");
        assertThat(capture.settings().pendingSlots()).isFalse();
        assertThat(capture.settings().earlyDispatch()).isEqualTo(Settings.EarlyDispatch.OFF);
    }

    @Test
    void countersOfAnotherRunDoNotSwitchOffWhatTheRowsShow() throws IOException {
        Files.writeString(folder.resolve("pmu.csv"), "");

        assertThat(pair().load(folder, pair().timing().replace("17000", "9000"))
                        .settings()
                        .pendingSlots())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(longs = {1L << 62 | 7L << 32, 1L << 32 | 7L << 10})
    void theNodesOfARecordedGraphBelongToItsTask(long firstNode) throws IOException {
        LoadedCapture capture = new MadeUpRun()
                .unnamed()
                .task(6, AIV, 1)
                .task(7, DUMMY, 1, 6)
                .row(6, 1, 500, 1_000, 2_000, 2_500)
                .row(firstNode, 0, 4_500, 5_000, 45_000, 45_500)
                .row(firstNode + 1, 2, 47_500, 48_000, 85_000, 85_500)
                .load(folder);

        assertThat(capture.warnings()).isEmpty();
        assertThat(capture.graph().tasks().get(1).durationNanos()).isEqualTo(80_000);
        assertThat(SpanAccount.measured(scene(capture)).runningNanos()).isEqualTo(81_000);
        assertThat(predictedUs(capture)).isCloseTo(84, within(1.0));
    }

    @Test
    void aSkippedTaskTakesNoCoreAndLacksNoRows() throws IOException {
        LoadedCapture capture = pair().task(2, AIV, 40, 1)
                .phase("predicated_skip", 29_000, 29_000, 1, 2L)
                .load(folder);
        StringWriter saved = new StringWriter();
        DepsWriter.write(saved, scene(capture).plan(), RuntimeKind.TMR);

        assertThat(capture.warnings()).isEmpty();
        assertThat(predictedUs(capture)).isEqualTo(predictedUs(pair().load(folder)), within(0.1));
        assertThat(saved.toString()).doesNotContain("[-1,-1,-1]");
    }

    @Test
    void aDrainShowsACohortAndPricesItsCores() throws IOException {
        LoadedCapture capture = new MadeUpRun()
                .task(0, AIV, 2)
                .task(1, AIV, 2, 0)
                .row(0, 1, 2_000, 3_000, 9_000, 9_500)
                .row(0, 2, 2_010, 3_000, 9_000, 9_900)
                .row(1, 1, 12_000, 13_000, 19_000, 19_500)
                .row(1, 2, 12_000, 13_000, 19_000, 19_900)
                .phase("drain_prepare", 1_000, 2_000, 2)
                .phase("drain", 500, 2_100, 2)
                .phase("dispatch", 2_200, 2_300, 2)
                .load(folder);

        assertThat(capture.graph().tasks()).extracting(Task::syncStart).containsExactly(true, false);
        assertThat(costs(capture)).containsEntry(Cost.DISPATCH, 500L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    "dropped": 0   | "dropped": 12 | dropped 12 of their records
                    17700, 27700   | 9000, 27700   | starts r0t1 before a producer has ended
                    [1, 1, 2, 177  | [1, 1, 1, 177 | two rows with the sequence number 1
                    """)
    void damageGetsOneWarning(String before, String after, String cause) throws IOException {
        assertThat(pair().load(folder, pair().timing().replace(before, after)).warnings())
                .singleElement()
                .asString()
                .contains("chip_swimlane_records.json", cause);
    }

    @Test
    void theRuntimeMayBeNamedByTheMetadataOrByAStream() throws IOException {
        String inStream =
                pair().unnamed().timing().replace("\"scheduler_id\"", "\"runtime\": \"tmr\", \"scheduler_id\"");

        for (LoadedCapture capture : List.of(pair().load(folder), pair().load(folder, inStream))) {
            assertThat(capture.runtime()).isEqualTo(RuntimeKind.TMR);
            assertThat(capture.graph().loaded().guess()).isNull();
        }
    }
}
