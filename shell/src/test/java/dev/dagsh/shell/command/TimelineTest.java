package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.NodeList;

class TimelineTest {
    private static final String EARLY = "task P --duration 20us --early-resolve; task C --after P --duration 5us";
    private static final String FAULTY =
            "load scripts/scenes/erase-unconditional.dagsh; set defect erase-unconditional";

    @TempDir
    Path folder;

    private Path save(String script, String name) {
        Path file = folder.resolve(name);
        Shell.Finished finished = Shell.commands(script + "; save '" + file + "'");
        assertThat(file).as(finished.err()).exists();
        return file;
    }

    private static List<JsonValue> events(String trace, String phase) {
        return JsonReader.read(new StringReader(trace), "trace", JsonReader::value)
                .get("traceEvents")
                .elements()
                .stream()
                .filter(event -> event.get("ph").asString().equals(phase))
                .toList();
    }

    private static JsonValue named(List<JsonValue> events, String name) {
        return events.stream()
                .filter(event -> event.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<Double> place(JsonValue event) {
        return List.of(
                event.get("pid").asDouble(),
                event.get("tid").asDouble(),
                event.get("ts").asDouble());
    }

    private static List<String> texts(Path svg) throws Exception {
        NodeList texts = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(svg.toFile())
                .getElementsByTagName("text");
        return IntStream.range(0, texts.getLength())
                .mapToObj(i -> texts.item(i).getTextContent())
                .toList();
    }

    @Test
    void theTraceHasBlocksGatedWaitsAndFlowsOnNamedTracks() throws Exception {
        String trace = Files.readString(save(EARLY, "run.trace.json"));
        List<JsonValue> bars = events(trace, "X");
        JsonValue gated = named(bars, "gated C");
        JsonValue consumer = named(bars, "C");

        assertThat(named(bars, "P").get("dur").asDouble()).isEqualTo(20.0);
        assertThat(Math.round(
                        1000 * (gated.get("ts").asDouble() + gated.get("dur").asDouble())))
                .isEqualTo(Math.round(1000 * consumer.get("ts").asDouble()));
        assertThat(events(trace, "s")).map(TimelineTest::place).containsExactly(place(named(bars, "P")));
        assertThat(events(trace, "f")).map(TimelineTest::place).containsExactly(place(consumer));
        assertThat(events(trace, "M"))
                .filteredOn(event -> event.get("name").asString().equals("thread_name"))
                .map(event -> event.get("tid").asInt())
                .hasSameElementsAs(
                        bars.stream().map(bar -> bar.get("tid").asInt()).toList());
    }

    @Test
    void theFaultIsMarkedWhereverTheRunCameFrom() throws Exception {
        String dump = folder.resolve("dump.json").toString();
        Path swept = save(FAULTY + "; sweep; dump --output '" + dump + "'", "swept.svg");

        assertThat(texts(swept)).contains("fault", "erase-entries A", "C has no edge to B.");
        assertThat(save("load '" + dump + "'", "dumped.svg")).hasSameTextualContentAs(swept);
        assertThat(texts(save(FAULTY + "; sweep; shrink", "shrunk.svg"))).contains("fault");
        assertThat(texts(save(FAULTY + "; explore", "explored.svg"))).contains("fault");
        assertThat(events(Files.readString(save(FAULTY + "; sweep", "run.perfetto")), "i"))
                .map(event -> event.get("name").asString())
                .containsExactly("fault: lost-dependency");
    }

    @Test
    void namesStayText() throws Exception {
        String script = "task $'<a&\"b>\\x1b%s'; dispatch";

        assertThat(texts(save(script, "run.svg"))).contains("<a&\"b>\\x1b%s");
        assertThat(events(Files.readString(save(script, "run.perfetto")), "X"))
                .map(event -> event.get("name").asString())
                .contains("<a&\"b>\\x1b%s");
    }

    @Test
    void aProtocolIsDrawnInStepsEvenIfItsRunWasTimed() {
        String protocol = "protocol({cells: {x: 0}, actors: {*a(m) { yield m.store('x', 1); }}});";

        assertThat(Shell.js(protocol + "save('-', {format: 'svg'}); dispatch(); save('-', {format: 'perfetto'})")
                        .ok())
                .containsPattern("<text[^>]*>store x")
                .contains("\"name\":\"store x");
    }

    @Test
    void aSeedPicksARunAndSuitsNoOtherFormat() {
        assertThat(Shell.commands(EARLY + "; save - --format svg --seed 7").ok())
                .contains("(seed 7)");
        assertThat(Shell.commands(EARLY + "; save - --format dot --seed 7").refusal())
                .contains("--seed");
        assertThat(Shell.commands("save - --format svg").refusal()).contains("nothing to save");
    }

    @Test
    void aTimedDispatchAtATerminalsPromptIsDrawn() {
        Shell.Prompt prompt = new Shell.Prompt(55);
        prompt.type(EARLY);

        assertThat(prompt.type("dispatch").lines())
                .satisfiesExactly(
                        line -> assertThat(line).matches("  P  #{21,22}\\.{8,9}"),
                        line -> assertThat(line).matches("  C  \\.{0,2}-{22,25}#{5,6}"),
                        line -> assertThat(line).matches(" {5}0 +2[78]\\.\\d+us"),
                        line -> assertThat(line).isEqualTo("  # running, - gated"),
                        line -> assertThat(line).startsWith("ok: 2 tasks"));
    }
}
