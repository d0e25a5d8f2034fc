package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.runtime.capacity.FixedLimit;
import dev.dagsh.runtime.capacity.FixedLimits;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code size}, the sizes of the rings as settings, and what a run says of the real runtime's limits. */
final class SizeTest {
    private static final String TMR = "set runtime tmr; ";

    private static Path sample(String name) {
        Path path = Path.of(System.getProperty("dagsh.samples", ""), "capacity", name);
        assumeTrue(Files.exists(path), "the samples are not here");
        return path;
    }

    private static String tasks(int count, String form) {
        return IntStream.range(0, count)
                .mapToObj(i -> form.replace("#", "" + i).replace("@", "" + (i + 1)) + "; ")
                .collect(Collectors.joining());
    }

    private static String names(int count) {
        return IntStream.range(0, count).mapToObj(i -> "t" + i).collect(Collectors.joining(","));
    }

    private static JsonValue size(String script) {
        return Shell.commands(script + "size --json").json();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dep-pool.dagsh        | {"fits":true,"window":[4,4,4,4],"heap":[1024,1024,1024,1024],"depPool":[4,6,4,4],
            window-rings.dagsh    | {"fits":true,"window":[4,8,4,8],"heap":[1024,1024,1024,1024],"depPool":[4,4,4,4],
            many-readers.js       | {"fits":false,"window":[4,512,4,4],"heap":[1024,1024,1024,1024],"depPool":[4,25600,4,4],
            hbg-too-many-tasks.js | {"fits":false,"window":[32768],"heap":[1024],"depPool":[4],
            """)
    void theSamplesGiveTheirSizes(String name, String start) {
        Shell.Finished size = Shell.run("size", sample(name).toString(), "--json");
        assertThat(size.out()).startsWith(start);
        assertThat(size.status()).isEqualTo(start.contains("true") ? 0 : 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dep-pool.dagsh     | --dep-pool | 4,5,4,4 | (?s)E finds no .*ring 1.*error 4.*--dep-pool 4,6,4,4
            window-rings.dagsh | --window   | 4,4,4,8 | (?s)D finds no .*ring 1.*error 1.*--window 4,8,4,8
            window-rings.dagsh | --window   | 4,8,4,4 | (?s)I finds no .*ring 3.*error 3.*--window 4,8,4,8
            """)
    void theSamplesFailWithSmallerOnes(String name, String option, String sizes, String message) {
        assertThat(Shell.run("dispatch", sample(name).toString(), option, sizes).out())
                .startsWith("fault: capacity")
                .containsPattern(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            set window 2,5,2,2; task A; task B | ring 0.*error 1.*--window 4,8,4,4\\.
            set heap 9KiB,1KiB,1KiB,1KiB; scope begin; task A --alloc T:600 | ring 1.*error 2.*--heap 9KiB,4KiB,1KiB,1KiB\\.
            set runtime hbg; set hbg-window 4; task A; task B; task C; task D; task E | E finds.*ring 0.*error 3.*--hbg-window 8\\.
            set window 4; scope begin; scope begin; scope begin; task A; scope begin; task B; task C; scope end; task D | ring 3.*error 3
            """)
    void aFaultNamesTheRingTheErrorAndSizesThatTheRealRuntimeTakes(String script, String message) {
        assertThat(Shell.commands(TMR + script + "; dispatch").out()).containsPattern("(?s)" + message);
    }

    static Stream<Arguments> limits() {
        String wide = "tensor K --shape 64; task join" + tasks(33, " --in K[#]").replace("; ", "") + "; ";
        return Stream.of(
                Arguments.of(TMR + wide, "arguments join 33 32"),
                Arguments.of(
                        tasks(129, "task t#") + "task join --after " + names(129) + "; ", "producers join 129 128"),
                Arguments.of(TMR + tasks(129, "task t#") + "task join --after " + names(129) + "; ", ""),
                Arguments.of("task big --on mix --blocks 10923; ", "blocks big 32769 32767"),
                Arguments.of(tasks(64, "scope begin") + "task deep; ", "scope-depth deep 65 64"),
                Arguments.of(tasks(63, "scope begin") + "task deep; ", ""),
                Arguments.of(tasks(65, "task t# --deferred"), "waiting t64 65 64"),
                Arguments.of("task t0; " + tasks(80, "task t@ --deferred --after t#"), ""),
                Arguments.of(TMR + "set window 32; " + tasks(80, "scope begin; task t# --deferred; scope end"), ""),
                Arguments.of(tasks(8193, "task t# --on dummy"), "ready-queue t8192 8193 8192"));
    }

    @ParameterizedTest(name = "{index} {1}")
    @MethodSource("limits")
    void aFixedLimitIsListedAndARunWarnsOfItOnce(String script, String expected) {
        JsonValue size = size(script);
        assertThat(size.get("limits")
                        .asList(limit -> limit.get("limit").asString() + " "
                                + limit.get("task").asString() + " "
                                + limit.get("need").asLong() + " "
                                + limit.get("most").asLong()))
                .isEqualTo(expected.isEmpty() ? List.of() : List.of(expected));
        assertThat(size.get("fits").asBoolean()).isEqualTo(expected.isEmpty());
        if (!expected.startsWith("blocks") && !expected.startsWith("ready-queue")) {
            Shell.Finished runs =
                    Shell.commands(script + "dispatch; task one-more --deferred --on dummy; dispatch --seed 1");
            runs.ok();
            assertThat(runs.err().lines())
                    .hasSize(expected.isEmpty() ? 0 : 1)
                    .allMatch(line -> line.endsWith("see size"));
        }
    }

    @Test
    void mapEntriesComeBackOnTmrAloneAndOnlyWhenAScopeEnds() {
        GraphBuilder graph = new GraphBuilder();
        View whole = graph.declare(Tensor.parse("K:4")).whole();
        for (int number = 0; number < 2_100; number++) {
            TaskBuilder task = Task.builder("t" + number);
            IntStream.range(0, 32).forEach(i -> task.argument(Tag.OUTPUT_EXISTING, whole));
            graph.beginScope(false);
            graph.submit(task.build());
            graph.endScope();
        }
        Function<String, Optional<Long>> need = runtime -> {
            Settings settings = Settings.DEFAULT.with(Setting.RUNTIME, runtime);
            return new FixedLimits(Plan.of(graph.build(), settings), settings)
                    .breach(FixedLimit.MAP)
                    .map(FixedLimit.Breach::need);
        };
        assertThat(need.apply("hbg")).contains(67_200L);
        assertThat(need.apply("tmr")).isEmpty();
    }

    @Test
    void aSizeThatFitsButStallsIsToldFromOneThatDoesNot() {
        String script = TMR + "set window 4; " + tasks(20, "scope begin; task t# --duration 50us; scope end");
        JsonValue size = size(script);
        assertThat(size.get("fits").asBoolean() && size.get("stalls").asBoolean())
                .isTrue();
        assertThat(size.get("peaks").get("window").asLongs()).containsExactly(0, 20, 0, 0);
        assertThat(size.get("noStall").get("window").asLongs()).containsExactly(4, 32, 4, 4);
        assertThat(Shell.commands(script + "size").ok())
                .startsWith("fits tmr, but the orchestrator stalls")
                .contains("ring_task_window = [4, 32, 4, 4]");
        assertThat(size(script + "set window 32; ").get("stalls").asBoolean()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            set window 4,8,4      | window takes one size, or four with commas
            set dep-pool 4,,4,4   | dep-pool must be a whole number
            set window 4,0,4,4    | not '0'
            set heap 0            | heap must be more than 0 bytes
            set dep-pool 0        | from 4 to
            set hbg-window 0      | not '0'
            size --runtime host   | use --runtime tmr or hbg
            """)
    void aBadSizeGetsOneLine(String script, String cause) {
        assertThat(Shell.commands("task A; " + script).refusal()).contains(cause);
    }

    @Test
    void inVaryCommasStillSeparateRows() {
        assertThat(Shell.commands(TMR + "task A; dispatch --vary window=4,8,16,32")
                        .ok()
                        .lines())
                .hasSize(5);
    }
}
