package dev.dagsh.simulator.format.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.format.export.DepsWriter;
import dev.dagsh.simulator.format.export.ScriptWriter;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonWriter;
import dev.dagsh.simulator.format.files.TextFiles;
import dev.dagsh.simulator.hazard.Concern;
import dev.dagsh.simulator.hazard.GraphCheck;
import dev.dagsh.simulator.hazard.RaceReport;
import dev.dagsh.simulator.hazard.Verification;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaptureTest {
    private static final Path EXAMPLE = Path.of(System.getProperty("dagsh.root"), "scripts/examples/capture");
    private static final String TODAY = TextFiles.read(EXAMPLE.resolve("deps.json"));

    private static Graph load(String json) {
        return LoadedCapture.read(new StringReader(json), "deps.json", null).graph();
    }

    private static String resource(String name) {
        return TextFiles.read(CaptureTest.class.getResourceAsStream(name), name);
    }

    private static List<String> edges(Graph graph) {
        return Plan.of(graph, Settings.DEFAULT).edges().stream()
                .map(edge -> edge.from() + ">" + edge.to())
                .toList();
    }

    @Test
    void todaysFormGivesTasksKernelsAndRecordedEdges() {
        LoadedCapture capture = LoadedCapture.read(EXAMPLE);
        List<Task> tasks = capture.graph().tasks();
        assertThat(capture.runtime()).isEqualTo(RuntimeKind.TMR);
        assertThat(tasks)
                .extracting(Task::label)
                .containsExactly("r1t1 (load_tile)", "r1t2 (matmul)", "r1t3 (load_tile)", "r1t4 (matmul+softmax)");
        assertThat(tasks).extracting(Task::on).containsExactly(Shape.AIV, Shape.AIC, Shape.AIV, Shape.MIX);
        assertThat(tasks).extracting(Task::blocks).containsExactly(1, 4, 1, 2);
        assertThat(edges(capture.graph())).containsExactly("r1t1>r1t2", "r1t1>r1t3", "r1t2>r1t4", "r1t0>r1t4");
        assertThat(Plan.of(capture.graph(), Settings.DEFAULT).fixed(3)).containsExactly(1);
    }

    @Test
    void version2PlacesViewsByAxis() {
        Graph graph = load(resource("version2.json"));
        assertThat(graph.tasks().get(0).arguments().get(0).view())
                .hasToString("buf_100[offset=20, shape=4x4, strides=8x1]");
        assertThat(Verification.of(graph, Settings.DEFAULT)).isEqualTo(new Verification(1, List.of(), List.of(), 0));
        assertThat(Plan.of(graph, Settings.DEFAULT).edges())
                .extracting(Edge::retains)
                .containsExactly(false);
    }

    @Test
    void version1IsPutInAnOrderThatItsEdgesAllow() {
        Graph graph = load("{\"version\": 1, \"edges\": [[3, 1], [1, 2], [\"18446744073709551615\", 2]]}");
        assertThat(graph.tasks())
                .extracting(Task::name)
                .containsExactly("r0t3", "r0t1", "r4294967295t4294967295", "r0t2");
    }

    @Test
    void aFileWithoutViewsIsNeverCalledFreeOfHazardsEvenAfterASave() throws IOException {
        for (String json : List.of("{\"version\": 1, \"edges\": [[1, 2]]}", TODAY.replaceFirst("\"args\"", "\"x\""))) {
            StringWriter saved = new StringWriter();
            DepsWriter.write(saved, Plan.of(load(json), Settings.DEFAULT), RuntimeKind.HBG);
            for (Graph graph : List.of(load(json), load(saved.toString()))) {
                assertThatThrownBy(() -> races(graph)).hasMessageContaining("does not record every task's arguments");
                assertThatThrownBy(() -> Verification.of(graph, Settings.DEFAULT))
                        .isInstanceOf(BadInputException.class);
            }
        }
    }

    @Test
    void anotherCreatorAtAnAddressIsANewAllocation() {
        String use = """
                {"task_id": %d, "args": [{"type": "OUTPUT_EXISTING", "tensor_id": 1, "shape": [4], "start_offset": 0, "strides": [1]}]}""";
        String created = """
                {"pred": %d, "succ": %d, "source": "creator", "tensor_id": 1,
                 "consumer_shape": [4], "consumer_start_offset": 0, "consumer_strides": [1]}""";
        Graph graph = load("""
                {"tasks": [%s, %s, %s], "edges": [%s, %s],
                 "tensors": [{"tensor_id": 1, "buffer_addr": 16, "dtype": "INT8", "buffer_numel": 4}]}""".formatted(
                        use.formatted(1),
                        use.formatted(2),
                        use.formatted(3),
                        created.formatted(8, 2),
                        created.formatted(9, 3)));
        assertThat(graph.tensors()).extracting(Tensor::name).containsExactly("buf_10", "buf_10_2");
        assertThat(races(graph).pairs(Concern.HAZARD)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "pred": "4294967297"    | "pred": "4294967300"    | the edges form a cycle: r1t2 waits for r1t4 waits for r1t2
            "task_id": "4294967299" | "task_id": "4294967297" | deps.json:9: task id 4294967297 (r1t1) is used twice
            "succ": "4294967298"    | "succ": "77"            | unknown succ 77
            "strides": [16, 1]      | "strides": [1]          | (r1t1): argument 0: the view's shape [16, 16] and strides [1] differ in length
            "tensor_id": "11"       | "tensor_id": "12"       | tensor id 12 is not in "tensors"
            "block_num": 4          | "block_num": 40000      | (r1t2): a task has 1 to 32,767 blocks
            "FLOAT16"               | "FLOAT17"               | deps.json:11: tasks[3]: unknown dtype 'FLOAT17'
            "edges"                 | "links"                 | not a deps.json: it has no "edges"
            """)
    void recordsThatDoNotFitAreNamed(String good, String bad, String message) {
        assertThatThrownBy(() -> load(TODAY.replaceFirst(Pattern.quote(good), bad)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("deps.json:")
                .hasMessageContaining(message);
    }

    @Test
    void aFolderYieldsItsOnlyCaptureWithTheNewestNames(@TempDir Path outputs) throws IOException {
        assertThatThrownBy(() -> LoadedCapture.read(outputs)).hasMessageContaining("no deps.json");
        Path first = Files.createDirectories(outputs.resolve("case/device0"));
        Files.writeString(first.resolve("deps.json"), TODAY);
        Files.writeString(first.resolve("name_map_a.json"), "{\"callable_id_to_name\": {\"0\": \"new\"}}");
        Path old = Files.writeString(first.resolve("name_map_b.json"), "{\"callable_id_to_name\": {\"0\": \"old\"}}");
        Files.setLastModifiedTime(old, FileTime.fromMillis(0));
        assertThat(LoadedCapture.read(outputs).graph().tasks().get(0).kernelName())
                .isEqualTo("new");

        Files.writeString(first.resolve("name_map_a.json"), "{\"callable");
        assertThat(LoadedCapture.read(outputs).warnings())
                .singleElement()
                .asString()
                .contains("name_map_a.json:1");

        Files.writeString(Files.createDirectory(outputs.resolve("case/device1")).resolve("deps.json"), TODAY);
        assertThatThrownBy(() -> LoadedCapture.read(outputs))
                .hasMessageContainingAll("2 captures", "device0", "device1");
    }

    @Test
    void theStoredFormOfAGraphAndItsHashNeverChange() throws IOException {
        String stored = resource("stored-graph.json");
        Graph graph = readGraph(stored);
        assertThat(json(graph).strip()).isEqualTo(stored.replace("\n", ""));
        assertThat(graph.hash()).isEqualTo("1bd5dc08725c9a57");
    }

    @Test
    void aCaptureAndSettingsSurviveTheStoredForm() throws IOException {
        Graph capture = LoadedCapture.read(EXAMPLE).graph();
        assertThat(readGraph(json(capture)))
                .extracting(Graph::tasks, Graph::tensors, Graph::ops, Graph::capture)
                .containsExactly(capture.tasks(), capture.tensors(), capture.ops(), capture.capture());

        Settings settings = Settings.DEFAULT.with(Setting.MEMORY, "0xAA").with(Setting.HEAP, "3KiB");
        StringWriter text = new StringWriter();
        JsonWriter.write(text, json -> GraphJson.writeSettings(json, settings));
        assertThat(GraphJson.readSettings(JsonReader.read(new StringReader(text.toString()), "s", JsonReader::value)))
                .isEqualTo(settings);
    }

    private static String json(Graph graph) throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter.write(text, json -> GraphJson.write(json, graph));
        return text.toString();
    }

    private static Graph readGraph(String json) {
        return JsonReader.read(new StringReader(json), "deps.json", GraphJson::read);
    }

    @Property(tries = 1500, seed = "5")
    void aDamagedFileGivesAUsableGraphOrOneClearLine(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int kind = random.nextInt(4);
        String text = damage(
                List.of(TODAY, TODAY, resource("version2.json"), json(load(TODAY)))
                        .get(kind),
                random);
        Graph graph;
        try {
            graph = kind == 3 ? readGraph(text) : load(text);
        } catch (BadInputException refusal) {
            assertThat(refusal.getMessage()).startsWith("deps.json:").hasLineCount(1);
            return;
        }
        Plan plan = Plan.of(graph, Settings.DEFAULT);
        DepsWriter.write(Writer.nullWriter(), plan, RuntimeKind.HBG);
        ScriptWriter.write(Writer.nullWriter(), graph, Settings.DEFAULT);
        assertThat(readGraph(json(graph)).hash()).isEqualTo(graph.hash());
        if (graph.capture() == null || graph.capture().hasViews()) {
            Stream.of(Concern.values())
                    .map(races(graph)::groups)
                    .flatMap(List::stream)
                    .forEach(group -> assertThat(group.example().region()).isNotEmpty());
            assertThat(Verification.of(graph, Settings.DEFAULT).derived()).isNotNegative();
        }
    }

    private static String damage(String json, Random random) {
        String[] junk = {
            "0",
            "1",
            "-1",
            "3",
            "17",
            "4294967298",
            "72057594037927935",
            "9223372036854775807",
            "18446744073709551615",
            "1e999",
            "null",
            "\"x\"",
            "[]",
            "{}",
            "true",
            ""
        };
        List<MatchResult> tokens = Pattern.compile(random.nextBoolean() ? "\\d+" : "\"[^\"]*\"|\\[[^\\[\\]{]*]|\\S")
                .matcher(json)
                .results()
                .toList();
        MatchResult token = tokens.get(random.nextInt(tokens.size()));
        String rest = random.nextInt(20) == 0 ? "" : json.substring(token.end());
        return json.substring(0, token.start()) + junk[random.nextInt(junk.length)] + rest;
    }

    private static RaceReport races(Graph graph) {
        return GraphCheck.of(Plan.of(graph, Settings.DEFAULT), RuntimeKind.TMR).races();
    }
}
