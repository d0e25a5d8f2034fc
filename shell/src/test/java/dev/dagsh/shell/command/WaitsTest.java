package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ranks, counters, barriers, get and put, predicates and partial mix blocks, as users meet them. */
final class WaitsTest {
    private static final String EXCHANGE =
            "set ranks 2; set clusters 1; task load --on aic; task push --after load --blocks 2 --signal c; task pull --wait c:2; ";
    private static final String TMR = "set runtime tmr; set clusters 1; tensor K --shape 4; ";

    @TempDir
    Path folder;

    private static JsonValue json(String script) {
        return Shell.commands(script + " --json").json();
    }

    private static long hangs(String scene) {
        return json(scene + "; sweep --runs 100 --jobs 1").get("failures").asLong();
    }

    private static List<String> findings(String scene) {
        return json(scene + "; check")
                .get("waits")
                .asList(wait -> wait.get("kind").asString());
    }

    private static String message(String scene) {
        return json(scene + "; dispatch --seed 0").get("fault").get("message").asString();
    }

    @Test
    void aHangIsToldAcrossRanks() {
        assertThat(Shell.commands(EXCHANGE + "sweep --runs 100 --jobs 1").out().replaceAll("\\s+", " "))
                .containsSubsequence(
                        "push@0 waits behind pull@0 on aiv",
                        "pull@0 holds aiv",
                        "counter c to reach 2 from rank 1 (it is 1)",
                        "that of push@1",
                        "push@1 waits behind pull@1",
                        "that of push@0",
                        "error 100");
    }

    @Test
    void eachCureThatCheckOffersEndsTheHang() {
        JsonValue finding = json(EXCHANGE + "check").get("waits").elements().get(0);
        assertThat(finding.get("cycle").asList(JsonValue::asString)).containsExactly("pull@0", "pull@1");
        assertThat(finding.get("fixes").asList(JsonValue::asString))
                .containsExactly("edit pull --after push", "edit pull --deferred")
                .allSatisfy(fix -> {
                    assertThat(hangs(EXCHANGE + fix)).isZero();
                    assertThat(findings(EXCHANGE + fix)).isEmpty();
                });
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        a fast peer does not cover for a slow one | set ranks 3; task s --rank 0,1 --blocks 2 --signal c; task w --after s --wait c:1 | falls-short | No task of rank 2
        a skipped task signals nothing | task s --skipped --signal c; task w --after s --wait c:1 | falls-short | s was skipped
        options are taken in order     | task t --wait c:1 --signal c | needs-itself | The next signal is that of t
        a barrier of too few cores     | task t --blocks 2 --barrier cores --sync-start | barrier | 2 of 48 cores have reached
        a get before the signal        | set runtime tmr; tensor K --shape 4; task w --out K --wait c:1; get K; task s --signal c | needs-itself | error 8
        a put behind a holder          | set runtime tmr; task a --alloc K:4; task w --in K --wait c:1; put K; task s --signal c | needs-itself | waits for w to let go of a
        """)
    void whatAlwaysHangsIsFoundAndTold(String what, String scene, String finding, String words) {
        assertThat(findings(scene)).containsExactly(finding);
        assertThat(message(scene)).contains(words);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        a queued mix  | task w --on aic --wait c:1; task p --on aic; task m --on mix --after p; task s --after p --signal c
        a drain       | task w --wait c:1; task p --on aic; task d --blocks 2 --sync-start --after p; task s --on aic --after p --signal c
        a staged consumer | task p --on aic; task w --deferred --early-resolve --wait c:1; task g --on aic --after w; task q --after p; task s --on aic --after q --signal c
        """)
    void aWaitBlocksAnotherTypeOfCoreThrough(String what, String tasks) {
        assertThat(json("set clusters 1; " + tasks + "; explore")
                        .get("fault")
                        .get("kind")
                        .asString())
                .isEqualTo("deadlock");
        assertThat(findings("set clusters 1; " + tasks)).containsExactly("starves");
    }

    @Test
    void theThirdCoreOfAPartialMixMayBeBusy() {
        String scene =
                "set clusters 1; task p --on aic; task whole --on mix; task w --after whole --wait c:1; task s --after whole,p --signal c --on ";
        assertThat(hangs(scene + "aic+aiv1")).isZero();
        assertThat(hangs(scene + "aic+aiv0")).isPositive();
    }

    @Test
    void aPutDoesNotWaitForAReaderThatOnlyTheMapLinks() {
        String scene = TMR + "task a --out K; task r --in K --on aic --wait c:1; put K; task s --signal c";
        assertThat(hangs("set hazards ignore; " + scene)).isZero();
        assertThat(Shell.commands(scene + "; check").out()).contains("write-after-read on K, r then put K");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        task a --out K; task b --out K                          | 1
        task a --out K; get K; task b --out K                   | 0
        scope begin --manual; task a --out K; scope end; get K  | 1
        task a --out K; task b --if K                           | 1
        task a --if K; task b --out K                           | 1
        task a --out K; task b --if K --after a                 | 0
        task a --out K; task b --if K --on dummy                | 0
        task a --out K --skipped; task b --out K                | 0
        set ranks 2; task a --out K --rank 0; task b --out K --rank 1 | 0
        set ranks 2; task a --out K; task m --after a --rank 0; task b --out K --after m | 1
        set ranks 2; task a --out K; task b --out K; task c --rank 1 | 1
        """)
    void hazardsHeedRanksCallsAndPredicates(String tasks, long pairs) {
        assertThat(json(TMR + tasks + "; check").get("hazardPairs").asLong()).isEqualTo(pairs);
    }

    @Test
    void hbgRefusesAGetOfWhatATaskWrites() {
        assertThat(message("tensor K --shape 4; task a --out K; get K")).contains("error 5");
        assertThat(hangs("tensor K --shape 4; put K; task a --in K; get K")).isZero();
    }

    @Test
    void aTaskWithAPredicateIsNeverStagedEarly() {
        String scene = "tensor K --shape 4; task a --early-resolve --duration 20us; task b --after a";
        assertThat(json(scene + "; dispatch").get("earlyDispatched").asInt()).isOne();
        assertThat(json(scene + " --if K; dispatch").get("earlyDispatched").asInt())
                .isZero();
    }

    @Test
    void aTimedWaitLastsUntilThePeerHasSignalled() {
        String scene =
                "set ranks 2; task s --rank 0 --duration 100us --signal c@1; task w --rank 1 --wait c@0:1; task after --rank 1 --after w --duration 50us; dispatch";
        assertThat(json(scene).get("makespanUs").asDouble()).isBetween(150.0, 160.0);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        set ranks 65                           | from 1 to 64, not '65'
        task t --wait c:0                      | the count of --wait must be a whole number, from 1
        task t --wait c                        | --wait takes COUNTER:N
        task t --signal c:2                    | each block adds 1
        set ranks 2; task t --wait c@2:1       | -c:1: task t --wait c@2:1: there is no rank 2, only 0 to 1
        task t --signal c@1; dispatch          | there is no rank 1, only rank 0
        task t --rank 3; check                 | there is no rank 3
        task t --on dummy --signal c           | has no kernel
        task t --on aic+aic                    | unknown --on value
        task t --if K                          | unknown tensor 'K'
        set runtime host; task t --wait c:1; dispatch | needs a chip runtime
        """)
    void badInputGetsOneLine(String script, String words) {
        assertThat(Shell.commands(script).refusal()).contains(words);
    }

    @Test
    void javaScriptKeepsTheOrderOfItsKeys() {
        assertThat(Shell.js("""
                task("a", { signal: "c", wait: "c:1" }); print(dispatch().status); reset();
                task("a", { args: [{ wait: "c:1" }, { signal: "c" }] }); print(dispatch().status);""").out()).isEqualTo("ok\nfault\n");
    }

    @Test
    void shrinkKeepsTheTwoRanksOfAHangAndItsDumpReplays() {
        Path dump = folder.resolve("small.json");
        JsonValue after = json(EXCHANGE + "task other --rank 1; set ranks 5; shrink --seed "
                        + json(EXCHANGE + "task other --rank 1; set ranks 5; sweep --runs 50 --jobs 1")
                                .get("firstFailingSeed")
                                .asLong()
                        + " --output " + dump)
                .get("after");
        assertThat(after.get("ranks").asInt()).isEqualTo(2);
        assertThat(after.get("tasks").asInt()).isLessThanOrEqualTo(3);
        assertThat(Shell.run("replay", dump.toString()).out()).contains("push@1 waits behind pull@1");
        assertThat(Shell.run("dump", dump.toString()).out()).contains("counter[c@0 from 1]");
    }

    @Test
    void aFolderOfRanksIsOneScene() throws IOException {
        for (String capture : List.of("node0/rank0/d0", "node0/rank0/d1", "node1/RANK1/d1")) {
            Path place = Files.createDirectories(folder.resolve("out").resolve(capture));
            for (String file : List.of("deps.json", "name_map.json")) {
                Files.copy(Path.of("scripts/examples/timed-capture", file), place.resolve(file));
            }
        }
        String load = "load " + folder + "; ";
        assertThat(json(load + "dispatch").get("tasks").get("completed").asInt())
                .isEqualTo(8);
        assertThat(findings(load + "edit store_tile --signal c; edit r1t1 --wait c:1"))
                .containsExactly("needs-itself");
        assertThat(hangs(load + "edit load_tile --signal c; edit r1t3 --after r1t0 --wait c:1"))
                .isZero();
        assertThat(Shell.run("show", folder.resolve("out/d0").toString()).refusal())
                .contains("RANK1: has no d0");
    }

    @Test
    void theFiveShapesOfACaptureSurviveAsAScript() {
        Path capture = Path.of(System.getProperty("dagsh.samples"), "captures/scenes/tmr-mixed-example-case2");
        assumeTrue(Files.isDirectory(capture));
        Path script = folder.resolve("mixed.dagsh");
        Shell.run("save", capture.toString(), script.toString()).ok();
        assertThat(cores(script)).isEqualTo(cores(capture));
        assertThat(Set.copyOf(cores(script))).hasSize(5);
    }

    private static List<String> cores(Path source) {
        return Shell.run("show", source.toString(), "--json")
                .json()
                .get("tasks")
                .asList(task -> task.get("cores").asString());
    }

    @Test
    void checkNamesTheHangOfEightRanks() {
        assertThat(Shell.run("check", "scripts/repro/eight-rank-hang.dagsh").out())
                .startsWith("1 unsafe wait in 280 tasks")
                .contains("fix: edit L5.dispatch_wait --after L5.dispatch_push");
    }
}
