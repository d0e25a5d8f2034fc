package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Captures with and without {@code scope_stats.jsonl}. The files are made from the description of the format. */
final class ScopeStatsTest {
    private static final String HEADER = """
            {"version":6,"fatal":false,"dropped":0,"total":8,"tensormap_max":65536,"task_window_max":[16384,16,16384,16384],\
            "heap_max":[65536,65536,65536,65536],"dep_pool_max":[16384,16384,16384,16384]}
            """;

    /** Ring 1 has a bare allocation and four tasks in one scope, with a scope inside it; then one more task. */
    private static final String SCOPES = line("begin", 0, 0, 0)
            + line("begin", 1, 0, 0)
            + line("begin", 2, 0, 0)
            + line("end", 2, 1, 0)
            + line("end", 1, 5, 5120)
            + line("begin", 1, 5, 5120)
            + line("end", 1, 6, 5120)
            + line("end", 0, 0, 0);

    @TempDir
    Path folder;

    private static String line(String phase, int depth, int head, int heap) {
        return ("{'phase':'%s','site':'orch.cpp:%d','depth':%d,'ring':%d,'tensormap':0,'task_window_start':0,"
                        + "'task_window_end':%d,'heap_start':0,'heap_end':%d,'dep_pool_start':0,'dep_pool_end':0}\n")
                .formatted(phase, 10 * depth, depth, depth, head, heap)
                .replace('\'', '"');
    }

    private static String task(int ring, int local, String arguments) {
        return "{'task_id':'%d','scope':'auto','kernel_ids':[-1,0,-1],'block_num':1,'args':[%s]}"
                .formatted(((long) ring << 32) + local, arguments);
    }

    /** r1t0 allocates 2,000 bytes that r2t0 reads. No edge names the output of r1t3. */
    @BeforeEach
    void writeCapture() throws IOException {
        String read =
                "{'idx':0,'type':'INPUT','tensor_id':'7','dtype':'FLOAT32','shape':[500],'start_offset':'0','strides':[1]}";
        String tasks = String.join(
                ",",
                task(1, 1, ""),
                task(1, 2, ""),
                task(2, 0, read),
                task(1, 3, "{'idx':0,'type':'OUTPUT'}"),
                task(1, 4, ""),
                task(1, 5, ""));
        String json = "{'runtime':'tensormap_and_ringbuffer','tasks':[" + tasks + "],"
                + "'tensors':[{'tensor_id':'7','buffer_addr':'4096','version':0,'dtype':'FLOAT32','buffer_numel':'500'}],"
                + "'edges':[{'pred':'4294967296','succ':'8589934592','arg':0,'source':'creator','tensor_id':'7',"
                + "'consumer_dtype':'FLOAT32','consumer_shape':[500],'consumer_start_offset':'0','consumer_strides':[1]}]}";
        Files.writeString(folder.resolve("deps.json"), json.replace('\'', '"'));
    }

    private Shell.Finished with(String stats, String command, String... options) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("scope_stats")).resolve("scope_stats.jsonl"), stats);
        return Shell.run(Stream.concat(Stream.of(command, folder.toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    @Test
    void withoutStatisticsTheSizesAreLowerBounds() {
        Shell.Finished size = Shell.run("size", folder.toString(), "--json");
        assertThat(size.ok())
                .startsWith("{\"fits\":true,\"window\":[4,4,4,4],\"heap\":[1024,2048,1024,1024]")
                .contains("\"lowerBounds\":[\"window\",\"heap\",\"depPool\"]");
        assertThat(size.json()
                        .get("responsible")
                        .get("window")
                        .elements()
                        .get(1)
                        .get("need")
                        .asInt())
                .isEqualTo(3);
        assertThat(Shell.run("size", folder.toString()).ok()).contains("as far as the capture shows", "Lower bounds");
    }

    @Test
    void statisticsGiveBackScopesBytesAndSizes() throws IOException {
        assertThat(with(HEADER + SCOPES, "size", "--json").ok())
                .startsWith("{\"fits\":true,\"window\":[4,8,4,4],\"heap\":[1024,5120,1024,1024]")
                .contains("\"lowerBounds\":[]", "\"oldest\":\"r1t0\",\"scope\":\"orch.cpp:10\"");
        assertThat(with(HEADER + SCOPES, "size", "--window", "4").status()).isEqualTo(1);
        assertThat(with(HEADER + SCOPES, "dispatch", "--window", "4").out()).contains("r1t4 finds no slot in ring 1");
        assertThat(with(HEADER + SCOPES, "save", "-", "--format", "dagsh").out())
                .contains("set window 16384,16,16384,16384")
                .containsPattern("r1t2.*\n  scope begin\n    task r2t0.*\n  scope end\n  task r1t3");
    }

    @Test
    void withItsScopesACaptureShowsAnEscape() throws IOException {
        Path deps = folder.resolve("deps.json");
        Files.writeString(
                deps,
                Files.readString(deps)
                        .replace(
                                "\"pred\":\"4294967296\",\"succ\":\"8589934592\"",
                                "\"pred\":\"4294967299\",\"succ\":\"4294967301\""));
        Shell.run("check", folder.toString()).ok();
        assertThat(with(HEADER + SCOPES, "check").out()).startsWith("1 escape").contains("r1t3 then r1t5");
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSame() throws IOException {
        String clean = with(HEADER + SCOPES, "size", "--json").ok();
        assertThat(with(
                                "\uFEFF"
                                        + (HEADER + SCOPES)
                                                .replace("\n", "\r\n\r\n")
                                                .replace("\"begin", " \"BEGIN"),
                                "size",
                                "--json")
                        .ok())
                .isEqualTo(clean);
    }

    @Test
    void droppedLinesOrAFailedRunLeaveLowerBounds() throws IOException {
        assertThat(with(HEADER.replace("\"dropped\":0", "\"dropped\":2") + SCOPES, "size")
                        .ok())
                .contains("dropped 2", "ring_task_window = [4, 4, 4, 4]", "Lower bounds");
        assertThat(with(HEADER.replace("false", "true") + line("begin", 0, 0, 0) + line("begin", 1, 0, 0), "size")
                        .ok())
                .contains("failed before its end", "ring_task_window = [4, 8, 4, 4]", "Lower bounds");
    }

    static Stream<Arguments> damaged() {
        return Stream.of(
                Arguments.of("", "is empty"),
                Arguments.of(SCOPES, "\"version\""),
                Arguments.of(HEADER + SCOPES.substring(0, SCOPES.length() - 30), "cut off"),
                Arguments.of(HEADER + line("begin", 0, 0, 0), "ends inside a scope"),
                Arguments.of(HEADER + line("end", 1, 0, 0), ":2: a scope of depth 1 and ring 1 ends"),
                Arguments.of(HEADER + line("begin", 1, 3, 0) + line("end", 1, 2, 0), ":3: a head of ring 1 goes back"),
                Arguments.of(HEADER + line("begin", 1, 0, 0) + line("end", 1, 2_000_000_000, 0), "limit"),
                Arguments.of(HEADER + line("begin", 1, 0, 0) + line("end", 1, 2, 0), "no scope has the task r1t2"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("damaged")
    void damagedStatisticsGetOneLineFromSizeAndStopNothingElse(String stats, String cause) throws IOException {
        assertThat(with(stats, "size").refusal()).contains("scope_stats.jsonl", cause);
        with(stats, "check").ok();
        with(stats, "dispatch").ok();
    }
}
