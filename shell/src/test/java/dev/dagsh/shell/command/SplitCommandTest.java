package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitCommandTest {
    private static final Path SAMPLES = Path.of(System.getProperty("dagsh.samples"), "kernels");
    private static final String HAZARD = "scripts/kernels/hazard.py";
    private static final String POND = "scripts/kernels/pond";
    private static final String PIPELINE = """
            @qd.kernel
            def run(self, src: qd.Tensor, mid: qd.Tensor, dst: qd.Tensor, scale: qd.Tensor):
                for i in src: scale[i] = src[i]
                k = scale[0]
                for i in src: mid[i] = 1
                for i in src: self.out[i] = k
                if k > 0: print(dst[0])
                print(self.out[0])
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"any-write", "alias", "eager", "exact"})
    void everySampleIsDecidedAsExpectedAndFailsToVerifyOnlyWhereUnsound(String guard) {
        for (JsonValue expected : samples()) {
            Shell.Finished run = Shell.run("split", sample(expected.key()), "--guard", guard, "--verify", "--json");
            JsonValue kernel = only(run);
            String decision = expected.get(guard).asString();
            boolean unsound =
                    expected.get("unsoundUnder").asList(JsonValue::asString).contains(guard);
            assertThat(kernel.get("decision").asString()).as(expected.key()).isEqualTo(decision);
            assertThat(kernel.get("constructs").asInt())
                    .as(expected.key())
                    .isEqualTo(expected.get("constructs").asInt());
            assertThat(kernel.find("verified", JsonValue::asBoolean))
                    .as(expected.key())
                    .isEqualTo(decision.equals("split") ? !unsound : null);
            assertThat(run.status()).as(expected.key()).isEqualTo(unsound ? 1 : 0);
        }
    }

    @Test
    void everySampleGivesItsReasonAndItsCacheHits() {
        for (JsonValue expected : samples()) {
            String file = sample(expected.key());
            assertThat(only(Shell.run("split", file, "--json")).find("reason", JsonValue::asString))
                    .as(file)
                    .isEqualTo(expected.find("reason", JsonValue::asString));
            if (expected.has("same")) {
                JsonValue kernel = only(
                        Shell.run("split", file, "--same", expected.get("same").asString(), "--json"));
                assertThat(kernel.get("reason").asString())
                        .isEqualTo(expected.get("sameReason").asString());
            }
            if (expected.has("against")) {
                JsonValue kernel = only(Shell.run(
                        "split",
                        file,
                        "--against",
                        sample(expected.get("against").asString()),
                        "--json"));
                assertThat(kernel.get("cacheHits").asInt())
                        .isEqualTo(expected.get("cacheHits").asInt());
            }
        }
    }

    @Test
    void everySampleOfAProjectGivesTheVerdictInItsHeader() {
        Path projects = SAMPLES.resolve("projects");
        assumeTrue(Files.isDirectory(projects), "no sample projects");
        assertThat(decisions(projects.toString()))
                .containsExactly(
                        "relax split 3",
                        "fade concurrent-region 2",
                        "loose split 2",
                        "bundled split 2",
                        "tick split 2",
                        "tick_and_log clobbered-load 2",
                        "inner_switch split 2",
                        "outer_switch depends 3",
                        "advance split 2",
                        "recentre clobbered-load 2",
                        "damp shared-local 3",
                        "kick shared-local 3");
        assertThat(decisions(projects.toString(), "-D", "config.pin=false")).contains("outer_switch split 2");
        assertThat(decisions(projects.toString(), "-Dconfig.pin=True")).contains("outer_switch clobbered-load 3");
        assertThat(decisions(projects.toString(), "--guard", "any-write")).contains("relax clobbered-load 3");
        assertThat(decisions(projects.toString(), "--guard", "alias")).contains("loose split 2", "bundled split 2");
        assertThat(differences(projects.toString()))
                .containsExactly("relax whole split", "loose whole split", "bundled whole split");
    }

    @Test
    void varyingTheGuardListsJustTheKernelsThatDiffer() {
        assertThat(differences("scripts/kernels"))
                .containsExactly("diffuse whole split", "diffuse whole split", "flow whole split");
        assertThat(differences(HAZARD)).isEmpty();
    }

    @Test
    void aKernelThatDependsOnASettingHasACaseForEach() {
        JsonValue kernel = only(Shell.run("split", POND, "--kernel", "settle", "--json"));
        assertThat(kernel.get("file").asString()).endsWith("pond/solver.py");
        assertThat(kernel.get("cases")
                        .asList(each -> each.get("settings").get("cfg.leaky").asBoolean() + " "
                                + each.get("decision").asString()))
                .containsExactly("false split", "true whole");
    }

    @Test
    void aFileThatIsNotPythonIsSkippedUnlessItIsAllThereIs() throws IOException {
        String junk =
                Files.write(folder.resolve("junk.py"), new byte[] {0, 1, 2}).toString();
        write(PIPELINE);
        assertThat(Shell.run("split", folder.toString()).ok()).contains("run: split", "skipped " + junk);
        assertThat(decisions(junk, HAZARD)).containsExactly("sink clobbered-load 2");
        assertThat(Shell.run("split", junk).refusal()).contains(junk);
    }

    @Test
    void loadsAllThatAFunctionTouchesAndAllThatUnseenCodeMay() throws IOException {
        String kernel = """
                @qd.func
                def copy(src, dst, i): dst[i] = src[i]
                @qd.kernel
                def run(a: qd.Tensor, b: qd.Tensor, c: qd.Tensor):
                    a.fill(0)
                    for i in a: copy(a, b, i)
                    for i in c: unseen(c, i)
                    for i in c: print(b[i], c[i])
                """;
        assertThat(edges("split " + write(kernel) + " --load"))
                .containsExactlyInAnyOrder("run.0 run.1 a", "run.1 run.3 b", "run.2 run.3 c");
    }

    @Test
    void loadsConstructsAsTasksOrderedByWhatTheyAndTheirSlicesTouch() throws IOException {
        assertThat(edges("split " + write(PIPELINE) + " --load"))
                .containsExactlyInAnyOrder(
                        "run.0 run.2 scale", "run.0 run.3 scale", "run.2 run.4 self_out", "run.3 run.4 _output");
    }

    @ParameterizedTest
    @ValueSource(strings = {"host", "hbg", "tmr"})
    void loadedConstructsRunOnEveryRuntime(String runtime) throws IOException {
        assertThat(Shell.commands("split " + write(PIPELINE) + " --load; dispatch --json --runtime " + runtime)
                        .ok())
                .contains("\"status\":\"ok\"", "\"completed\":5");
    }

    @Test
    void loadsJoinedArraysAsOneBuffer() throws IOException {
        assertThat(edges("split " + write(PIPELINE) + " --load --same mid=dst")).contains("run.1 run.3 mid");
    }

    @Test
    void loadsAWholeKernelAsOneTaskOverTheTensorsThatAreThere() {
        String twice = ("; split " + HAZARD + " --load").repeat(2);
        assertThat(edges("tensor body --shape 4x2; task init --out body" + twice))
                .contains("init sink body", "sink sink_2 body")
                .allMatch(edge -> !edge.contains("."));
    }

    @Test
    void readsStandardInputInAnyEncodingThatScriptsMayHave() {
        assertThat(Shell.pipe(PIPELINE.getBytes(StandardCharsets.UTF_16), "split", "-", "--json")
                        .ok())
                .isEqualTo(Shell.pipe(PIPELINE, "split", "-", "--json").ok())
                .contains("\"constructs\":5");
    }

    @Test
    void marksTheCodeAtFaultPastTabsAndControlCharacters() {
        assertThat(Shell.pipe("@qd.kernel\ndef k(a):\n\tprint('\u001b', nope(1))\n", "split", "-")
                        .ok())
                .contains("""
                          3 |     print('\\x1b', nope(1))
                            |                   ^^^^^^^
                        """);
    }

    @Test
    void listsTheConstructsToRecompileAmongMany() throws IOException {
        String kernel =
                "@qd.kernel\ndef k(a):\n  for j in qd.static(range(99)):\n    for i in a: a[i] += j\n  a[0] = %d\n";
        assertThat(Shell.pipe(kernel.formatted(2), "split", "-", "--against", write(kernel.formatted(1)))
                        .ok())
                .contains("100 constructs, 1 to recompile", "miss   a[0] = 2", "and 80 more");
    }

    @Test
    void refusesBadInputInOneLine() {
        assertThat(Shell.run("split", HAZARD, "--kernel", "snik").refusal())
                .contains("no kernel 'snik'; did you mean sink?");
        assertThat(Shell.run("split", HAZARD, "--same", "body").refusal()).contains("--same takes two arrays");
        assertThat(Shell.run("split", HAZARD, "--against", "absent.py").refusal())
                .contains("absent.py");
        assertThat(Shell.run("split", HAZARD, "absent.py").refusal()).contains("absent.py");
        assertThat(Shell.run("split", HAZARD, "--path", "absent").refusal()).contains("--path takes a folder");
        assertThat(Shell.run("split", HAZARD, "--vary", "guard=eager").refusal())
                .contains("varies only the guard");
        assertThat(Shell.run("split", POND, "-D", "cfg.leaky").refusal()).contains("-D takes a name and a value");
        assertThat(Shell.run("split", POND, "-D", "cfg.leeky=true").refusal()).contains("did you mean cfg.leaky?");
        assertThat(Shell.pipe("x = 1\n", "split", "-").refusal()).contains("no function is decorated with @qd.kernel");
        assertThat(Shell.pipe("x = 1\ny = (\n", "split", "-").refusal()).contains("<stdin>:2:5: '(' is never closed");
    }

    private static List<String> decisions(String... arguments) {
        return Shell.run(Stream.concat(Stream.of("split", "--json"), Stream.of(arguments))
                        .toArray(String[]::new))
                .json()
                .get("kernels")
                .asList(kernel -> kernel.get("name").asString() + " "
                        + Objects.requireNonNullElse(
                                kernel.find("reason", JsonValue::asString),
                                kernel.get("decision").asString())
                        + " " + kernel.get("constructs").asInt());
    }

    private static List<String> differences(String path) {
        return Shell.run("split", path, "--vary", "guard=eager,exact", "--json")
                .json()
                .get("kernels")
                .asList(kernel -> kernel.get("name").asString() + " "
                        + kernel.get("decisions").get("eager").asString() + " "
                        + kernel.get("decisions").get("exact").asString());
    }

    private static List<JsonValue> samples() {
        assumeTrue(Files.isDirectory(SAMPLES), "no sample kernels");
        List<JsonValue> samples = JsonReader.read(SAMPLES.resolve("expected.json"), JsonReader::value)
                .fields();
        assertThat(samples).isNotEmpty();
        return samples;
    }

    private static String sample(String name) {
        return SAMPLES.resolve(name).toString();
    }

    private static JsonValue only(Shell.Finished run) {
        List<JsonValue> kernels = run.json().get("kernels").elements();
        assertThat(kernels).hasSize(1);
        return kernels.get(0);
    }

    private static List<String> edges(String commands) {
        return Shell.commands(commands + "; edges")
                .ok()
                .lines()
                .dropWhile(line -> !line.startsWith("from "))
                .skip(1)
                .map(line -> line.replaceAll(" +(tensormap +)?", " "))
                .toList();
    }

    private String write(String python) throws IOException {
        return Files.writeString(folder.resolve("kernel.py"), python).toString();
    }
}
