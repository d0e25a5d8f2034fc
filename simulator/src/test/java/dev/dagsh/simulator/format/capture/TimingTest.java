package dev.dagsh.simulator.format.capture;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonWriter;
import dev.dagsh.simulator.format.files.TextFiles;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.timing.Prediction;
import dev.dagsh.simulator.timing.SpanAccount;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimingTest {
    private static final String FILE = "chip_swimlane_records.json";
    private static final Path EXAMPLE = Path.of(System.getProperty("dagsh.root"), "scripts/examples/timed-capture");
    private static final String DEPS = TextFiles.read(EXAMPLE.resolve("deps.json"));
    private static final String CYCLES = TextFiles.read(EXAMPLE.resolve(FILE));
    private static final String TODAYS =
            TextFiles.read(EXAMPLE.resolveSibling("slow-layer").resolve(FILE));
    private static final String TODAYS_DEPS =
            TextFiles.read(EXAMPLE.resolveSibling("slow-layer").resolve("deps.json"));
    private static final String OLDER = resource("older-timing.json");
    private static final Timing TIMING = LoadedCapture.read(EXAMPLE).graph().timing();

    @TempDir
    Path folder;

    private static String resource(String name) {
        return TextFiles.read(TimingTest.class.getResourceAsStream(name), name);
    }

    private LoadedCapture load(String deps, String timing) throws IOException {
        Files.writeString(folder.resolve("deps.json"), deps);
        Files.writeString(folder.resolve(FILE), timing);
        return LoadedCapture.read(folder);
    }

    private static RunResult run(LoadedCapture capture) {
        return new Runner(new GraphScene(capture.graph(), capture.applyTo(Settings.DEFAULT))).timed();
    }

    @Test
    void theRowsGiveBlocksTheirNumberAndTimesAndTheChipItsSize() {
        LoadedCapture capture = LoadedCapture.read(EXAMPLE);
        Settings settings = capture.applyTo(Settings.DEFAULT);

        assertThat(capture.warnings()).isEmpty();
        assertThat(capture.graph().tasks()).extracting(Task::blocks).containsExactly(2, 3, 2, 1);
        assertThat(TIMING.tasks().get(1).toArray()).containsExactly(20_000, 22_000, 18_000);
        assertThat(TIMING.tasks().get(2).toArray()).containsExactly(10_000, 12_000, 12_000, 11_000, 13_000, 13_000);
        assertThat(TIMING.spanNanos()).isEqualTo(77_500);
        assertThat(List.of(settings.runtime(), settings.clusters(), settings.schedulers()))
                .containsExactly(RuntimeKind.TMR, 2, 2);
    }

    @Test
    void eachCostIsTheMedianOfItsEvents() {
        assertThat(TIMING.costs().measured())
                .containsOnly(
                        entry(Cost.SUBMIT, 500L),
                        entry(Cost.DISPATCH, 600L),
                        entry(Cost.LAUNCH, 720L),
                        entry(Cost.FIRST_LAUNCH, 740L),
                        entry(Cost.WARM_LAUNCH, 700L),
                        entry(Cost.COLD_DISPATCH, 200L),
                        entry(Cost.COLD_COLLECT, 0L),
                        entry(Cost.TURNAROUND, 900L),
                        entry(Cost.DOORBELL, 420L),
                        entry(Cost.NOTICE, 600L),
                        entry(Cost.COLLECT, 800L));
    }

    @Test
    void thePredictionDoesNotFollowTheMeasuredSpan() throws IOException {
        LoadedCapture stalled =
                load(DEPS, CYCLES.replace("4715, 4915", "94715, 94915").replace("4680, 4945", "94680, 94945"));

        assertThat(stalled.graph().timing().spanNanos()).isEqualTo(1_877_500);
        assertThat(run(stalled)).isEqualTo(run(LoadedCapture.read(EXAMPLE)));
    }

    @ParameterizedTest
    @ValueSource(strings = {FILE, "l2_swimlane_records.json", "l2_perf_records.json"})
    void eitherLayoutIsReadUnderAnyName(String name) throws IOException {
        Files.writeString(folder.resolve("deps.json"), DEPS);
        Files.writeString(folder.resolve(name), CYCLES.replace("\n", "\r\n"), StandardCharsets.UTF_16);
        assertThat(LoadedCapture.read(folder).graph().timing()).isEqualTo(TIMING);

        Files.writeString(folder.resolve(name), OLDER);
        LoadedCapture older = LoadedCapture.read(folder);
        assertThat(older.graph().timing().tasks()).isEqualTo(TIMING.tasks());
        assertThat(older.graph().timing().spanNanos()).isEqualTo(77_500);
        assertThat(older.graph().timing().costs().nanos(Cost.TURNAROUND)).isEqualTo(900);
        assertThat(older.applyTo(Settings.DEFAULT).clusters()).isEqualTo(2);
        assertThat(older.runtime()).isEqualTo(RuntimeKind.TMR);
        assertThatThrownBy(() -> LoadedCapture.read(folder.resolve(name))).hasMessageContaining("not a graph");
    }

    @Test
    void theSchedulersRowsMayHaveTheirOtherKeyOrBeAbsent() throws IOException {
        String nested = CYCLES.replace("\"aicpu_tasks\": [", "\"scheduler_tasks\": {\"records\": [")
                .replace("4620]\n  ]", "4620]]}");
        assertThat(load(DEPS, nested).graph().timing()).isEqualTo(TIMING);

        Timing coresOnly =
                load(DEPS, CYCLES.replace("aicpu_", "unknown_")).graph().timing();
        assertThat(coresOnly.tasks()).isEqualTo(TIMING.tasks());
        assertThat(coresOnly.costs().measured()).isEmpty();
    }

    @Test
    void aGraphWithoutKernelIdsTakesItsShapesFromTheRows() throws IOException {
        Graph graph = load(DEPS.replace("kernel_ids", "unknown"), CYCLES).graph();

        assertThat(graph.tasks()).extracting(Task::on).containsExactly(Shape.AIV, Shape.AIC, Shape.MIX, Shape.AIV);
        assertThat(graph.timing()).isEqualTo(TIMING);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    4294967299  | 4294967300                 | it has rows for task 4294967299 (r1t3), which the graph lacks
                    [1, -1, -1] | [-1, 1, -1]                | it has r1t1 on an aic core, and the graph has it as aiv
                    [1, -1, -1] | [1, -1, -1], "block_num":2 | it has 3 blocks of r1t1, and the graph has 2
                    """)
    void timingFromAnotherGraphIsNamedAndNotUsed(String before, String after, String evidence) throws IOException {
        LoadedCapture capture = load(DEPS.replace(before, after), CYCLES);

        assertThat(capture.warnings()).singleElement().asString().contains(FILE, "from another graph", evidence);
        assertThat(capture.graph().timing()).isNull();
        assertThat(capture.settings().isSet(Setting.CLUSTERS)).isFalse();
    }

    @Test
    void aTaskWithNoRowsIsNamedAndTakesItsKernelsMean() throws IOException {
        LoadedCapture capture = load(
                DEPS.replace("[-1, 3, -1]", "[-1, 0, -1]"), CYCLES.replace("[2, 4294967299, 3, 4715, 4915, 15],", ""));

        assertThat(capture.warnings()).singleElement().asString().contains(FILE, "lacks rows for r1t3");
        assertThat(capture.graph().tasks().get(3).durationNanos()).isEqualTo(11_000);
    }

    @Test
    void theStoredFormKeepsTheTiming() throws IOException {
        StringWriter stored = new StringWriter();
        JsonWriter.write(
                stored,
                json -> GraphJson.write(json, LoadedCapture.read(EXAMPLE).graph()));

        assertThat(stored(stored.toString())).isEqualTo(TIMING);

        Timing older = stored(resource("stored-timing.json"));
        assertThat(older.tasks()).isEqualTo(TIMING.tasks());
        assertThat(TIMING.costs().measured()).containsAllEntriesOf(older.costs().measured());
    }

    private static Timing stored(String text) {
        return JsonReader.read(new StringReader(text), "dump", GraphJson::read).timing();
    }

    @Test
    void aDamagedFileGivesAGraphThatRunsAndAtMostOneClearLine() throws IOException {
        List<String> junk = List.of(
                "0",
                "-1",
                "7",
                "1e400",
                "1e-9",
                "0.5",
                "2147483647",
                "9223372036854775807",
                "18446744073709551615",
                "4294967298",
                "null",
                "[]",
                "{}",
                "\"aic\"",
                "\"\"",
                "");
        Pattern token = Pattern.compile("\\[[^\\[\\]]*]|\"\\w+\"|[\\d.]+");
        Pattern number = Pattern.compile("[\\d.]+");
        int used = 0;
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            String text = List.of(OLDER, CYCLES, TODAYS).get(seed % 3);
            List<MatchResult> places = (random.nextBoolean() ? token : number)
                    .matcher(text)
                    .results()
                    .toList();
            MatchResult place = places.get(random.nextInt(places.size()));
            String rest = seed % 20 == 0 ? "" : text.substring(place.end());

            LoadedCapture capture = load(
                    seed % 3 == 2 ? TODAYS_DEPS : DEPS,
                    text.substring(0, place.start()) + junk.get(random.nextInt(junk.size())) + rest);

            assertThat(capture.warnings())
                    .as("seed %d", seed)
                    .hasSizeBetween(capture.graph().timing() == null ? 1 : 0, 1)
                    .allSatisfy(warning -> assertThat(warning).contains(FILE).hasLineCount(1));
            GraphScene scene = new GraphScene(capture.graph(), capture.settings());
            assertThat(Prediction.of(scene).result().status())
                    .as("seed %d", seed)
                    .isEqualTo(Status.OK);
            SpanAccount measured = SpanAccount.measured(scene);
            if (measured != null) {
                assertThat(measured.spanNanos())
                        .as("seed %d", seed)
                        .isEqualTo(capture.graph().timing().spanNanos());
            }
            used += capture.graph().timing() == null ? 0 : 1;
        }
        assertThat(used).isBetween(25, 275);
    }

    @Test
    void decodeLayersGivesTheDefaultCosts() {
        Path sample = Path.of(System.getProperty("dagsh.samples"), "captures/hardware/decode-layers");
        assumeTrue(Files.isDirectory(sample));
        LoadedCapture capture = LoadedCapture.read(sample);
        Timing timing = capture.graph().timing();

        assertThat(timing.spanNanos()).isEqualTo(956_980);
        assertThat(timing.costs().measured())
                .containsAllEntriesOf(Stream.of(
                                Cost.SUBMIT,
                                Cost.DISPATCH,
                                Cost.LAUNCH,
                                Cost.TURNAROUND,
                                Cost.DOORBELL,
                                Cost.NOTICE,
                                Cost.COLLECT,
                                Cost.RELEASE)
                        .collect(Collectors.toMap(cost -> cost, Cost::defaultNanos)));
    }
}
