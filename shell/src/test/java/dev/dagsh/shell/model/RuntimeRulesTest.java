package dev.dagsh.shell.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the runtimes do with failures, waits, deferred tasks, too little room and dirty memory. */
class RuntimeRulesTest {
    private static final String DIRTY = "set defect wait-list-uninitialized; ";

    @ParameterizedTest
    @ValueSource(strings = {"host", "hbg", "tmr"})
    void anEmptyGraphRuns(String runtime) {
        assertThat(faults("set runtime " + runtime)).isEqualTo("{}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"host", "hbg", "tmr"})
    void aFailedKernelEndsEveryRunInTaskFailedAndNothingElse(String runtime) {
        String scene = "set runtime " + runtime + "; set clusters 2; set early-dispatch all; tensor K --shape 4;"
                + "scope begin; task A --out K --fails; task B --inout K; task X --on aic --blocks 5; scope end;"
                + "task C --in K --on mix --blocks 2 --sync-start; task D --after B --on dummy";

        assertThat(faults(scene)).isEqualTo("{task-failed=500}");
        assertThat(dispatch(scene).get("tasks").get("completed").asLong()).isLessThanOrEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"host", "hbg", "tmr"})
    void aKernelThatWaitsForItsOwnConsumerIsADeadlockWithAChain(String runtime) {
        String scene = "set runtime " + runtime + "; task A --waits-for B; task B --after A";

        assertThat(faults(scene)).isEqualTo("{deadlock=500}");
        assertThat(message(scene))
                .containsSubsequence("A cannot finish until B has run.", "B waits for its producer A.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hbg", "tmr"})
    void deferringAWaitFreesTheCore(String runtime) {
        String chip = "set runtime " + runtime + "; set clusters 1; ";

        assertThat(faults(chip + "task A --on aic --waits-for B; task B --on aic"))
                .isEqualTo("{deadlock=500}");
        assertThat(faults(chip + "task A --on aic --waits-for B --deferred; task B --on aic"))
                .isEqualTo("{}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hbg", "tmr"})
    void moreDeferredTasksThanTheWaitListHoldsAllComplete(String runtime) {
        String scene = "set runtime " + runtime + "; set clusters 1; "
                + repeat(70, n -> "task d" + n + " --on aic --deferred --waits-for last") + "task last --on aic";

        assertThat(dispatch(scene).get("tasks").get("completed").asLong()).isEqualTo(71);
    }

    @ParameterizedTest
    @ValueSource(strings = {"host", "hbg", "tmr"})
    void aTaskThatStartsAfterItsProducerHasFailedIsAFault(String runtime) {
        String scene = "set runtime " + runtime + "; set clusters 1; set hazards ignore; tensor K --shape 4;"
                + "task A --out K --fails; map erase K; task B --in K";
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type(scene);

        assertThat(IntStream.range(0, 200).mapToObj(seed -> prompt.type("dispatch --seed " + seed)))
                .anyMatch(said -> said.contains("B started reading K although its producer A had failed"));
    }

    @Test
    void theHostDispatchesNothingOfARunUntilTheOneBeforeHasEnded() {
        String runs = "set runtime host; set workers 2; set hazards fail; tensor K --shape 4;"
                + "task A --out K --duration 30us; task B --after A --duration 30us; next-run; next-run;"
                + "task C --in K --duration 30us; next-run; task D --out K --duration 30us";

        assertThat(dispatch(runs).get("makespanUs").asDouble()).isGreaterThanOrEqualTo(120);
        assertThat(Shell.commands(runs + "; explore").out()).startsWith("proved");
        assertThat(message("set runtime host; task A --waits-for B; next-run; task B"))
                .contains("B is ready, but A of an earlier run has not ended.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--worker 1", ""})
    void aReadyGroupReservesItsWorkers(String pin) {
        String scene =
                "set runtime host; set workers 2; task A --worker 0 --waits-for B; task G --worker 0,1; task B " + pin;

        assertThat(Shell.commands(scene + "; sweep").out()).contains("B waits for worker1, which G has reserved.");
        assertThat(Shell.commands(scene.replace("--waits-for B", "") + "; explore")
                        .out())
                .startsWith("proved");
    }

    @Test
    void aGroupTakesAllItsWorkersOrNone() {
        // Were G to take worker 1 while it waited for worker 0, B could not run, and A would never end.
        assertThat(faults("set runtime host; task A --worker 0 --waits-for B; task G --after A --worker 0,1;"
                        + "task H --worker 1,2; task B --worker 1"))
                .isEqualTo("{}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            set runtime hbg; task A --on aiv --blocks 51 --sync-start                        | error 7 | clusters 26
            set runtime tmr; task A --on mix --blocks 25 --sync-start                        | error 7 | clusters 25
            set runtime host; task A --worker 1,5                                            | worker 5 | workers 6
            set runtime tmr; set window 2; task A; task B; task C; task D                    | error 1 | window 8
            set runtime tmr; set heap 1KiB; task A --alloc T:257:f32                         | error 2 | heap 2KiB
            set runtime tmr; set heap 3KiB; task A --alloc T:512:f32; task B --alloc U:512:f32 | error 2 | heap 4KiB
            set runtime tmr; set window 2; scope begin; scope begin; scope begin; task A; scope begin; task B | error 3 | window 4
            """)
    void aCapacityFaultNamesASettingThatDoes(String scene, String cause, String setting) {
        assertThat(faults(scene)).isEqualTo("{capacity=500}");
        assertThat(message(scene)).contains(cause).endsWith("It would fit with --" + setting + ".");
        assertThat(faults(scene + "; set " + setting)).isEqualTo("{}");
    }

    @Test
    void aFullMapWaitsForRetirementsAndIsCapacityIfNoneCanCome() {
        String writes =
                IntStream.range(0, 256).mapToObj(n -> " --out K[" + n + "]").collect(Collectors.joining());
        String start = "set runtime tmr; set hazards ignore; tensor K --shape 256; ";

        assertThat(message(start + repeat(257, n -> "task t" + n + writes))).contains("error 11");
        assertThat(dispatch(start + repeat(257, n -> "scope begin; task t" + n + writes + "; scope end"))
                        .get("status")
                        .asString())
                .isEqualTo("ok");
    }

    @Test
    void namingATensorAfterItsScopeIsSometimesUseAfterFree() {
        assertThat(faults("set runtime tmr; scope begin; task A --alloc T:4:f32; scope end; task B --in T"))
                .matches("\\{use-after-free=[1-4]?\\d?\\d}");
    }

    @Test
    void theSanitizerFindsTheWaitListInFreshMemory() {
        assertThat(faults(DIRTY + "task A")).isEqualTo("{}");
        assertThat(faults(DIRTY + "task A; set sanitize memory")).isEqualTo("{uninitialized-read=500}");
        assertThat(message(DIRTY + "task A; set sanitize memory"))
                .contains("wait-list.count", "Nothing in this run wrote that cell");
    }

    @Test
    void aLeftoverLockStrandsOnlyDeferredTasks() {
        assertThat(faults(DIRTY + "set memory 0x01; task A")).isEqualTo("{}");
        assertThat(faults(DIRTY + "set memory 0x01; task A --deferred")).isEqualTo("{deadlock=500}");
    }

    @Test
    void anIndexOutOfBoundsNamesTheRegionTheSourceAndItsWriter() {
        assertThat(
                        message(
                                "load scripts/scenes/cluster-claim-unchecked.dagsh; set runtime hbg; set defect cluster-claim-unchecked"))
                .containsSubsequence("its token goes to core -1", "came from busy-cores[sched0]", "sched0 last wrote");
    }

    @Test
    void aRunThatPassesItsStepLimitIsInconclusive() {
        Shell.Finished run = Shell.commands("task A; dispatch --seed 0 --max-steps 3 --json");

        assertThat(run.json().get("status").asString()).isEqualTo("inconclusive");
        assertThat(run.status()).isEqualTo(4);
    }

    private static String repeat(int times, IntFunction<String> command) {
        return IntStream.range(0, times).mapToObj(n -> command.apply(n) + "; ").collect(Collectors.joining());
    }

    private static JsonValue dispatch(String scene) {
        return Shell.commands(scene + "\ndispatch --json").json();
    }

    private static String message(String scene) {
        return dispatch(scene).get("fault").get("message").asString();
    }

    /** The counts of 500 seeds, none of which may be inconclusive. */
    private static String faults(String scene) {
        JsonValue result = Shell.commands(scene + "\nsweep --runs 500 --json").json();
        assertThat(result.get("inconclusive").asLong()).isZero();
        return result.get("faults").fields().stream()
                .map(count -> count.key() + "=" + count.asLong())
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
