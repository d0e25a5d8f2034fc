package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check} finds besides hazards, and its fixes. */
final class CheckTest {
    private static final List<String> COUNTS = List.of(
            "hazardPairs",
            "uncheckedPairs",
            "suspectPairs",
            "noDepPairs",
            "escapes",
            "lostEdges",
            "unretained",
            "undecidedPairs");
    private static final String TENSORS = "set runtime tmr; tensor Q --shape 8x8; tensor M --shape 8 --manual-dep; ";

    /** The counts that are not zero, and the status without and with {@code --strict}. */
    private static String summary(String script) {
        Shell.Finished plain = Shell.commands(script + "; check --json");
        Stream<String> counts = COUNTS.stream()
                .filter(key -> plain.json().get(key).asLong() > 0)
                .map(key -> key + "=" + plain.json().get(key).asLong());
        int strict = Shell.commands(script + "; check --strict").status();
        return Stream.concat(counts, Stream.of(plain.status() + "/" + strict)).collect(Collectors.joining(" "));
    }

    private static Path sample(String name) {
        Path path = Path.of(System.getProperty("dagsh.samples", ""), name);
        assumeTrue(Files.exists(path), "the samples are not here");
        return path;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            task W --out Q; scope begin --manual; task R --inout Q[2] | uncheckedPairs=1 suspectPairs=1 1/1
            scope begin --manual; task W --inout Q[2]; scope end; task R --in Q | uncheckedPairs=1 suspectPairs=1 1/1
            task R --in Q; scope begin --manual; task W --out Q | uncheckedPairs=1 0/1
            task W --out M; scope begin --manual; task R --in M | uncheckedPairs=1 0/1
            task R --no-dep Q[1]; task W --out Q | noDepPairs=1 0/1
            task W --out Q --out M; task R --no-dep Q --in M | uncheckedPairs=1 0/1
            set runtime hbg; task A --alloc T:4; scope begin --manual; task R --in T | uncheckedPairs=1 suspectPairs=1 1/1
            set runtime hbg; task A --alloc T:4 --on dummy; scope begin --manual; task R --in T | 0/0
            set runtime host; task A --alloc T:4; task W --out T | hazardPairs=1 1/1
            scope begin; task A --alloc T:4; scope end; task B --in T; task C --no-dep T | escapes=1 1/1
            scope begin; task A --alloc T:4; scope end; task B --in T[1:1] | 0/0
            set runtime hbg; scope begin; task A --alloc T:4; scope end; task B --in T | 0/0
            scope begin --manual; task A --alloc T:4; task B --after A; task C --in T --after B | unretained=1 0/1
            scope begin --manual; task A --alloc T:4; task B --after A; task C --in T --after B; task D --after A,C | 0/0
            task W --out Q[:, ::2]; map erase Q; task R --in Q[:, 1::2] | lostEdges=1 1/1
            task W --out Q; task X --after W; map erase Q; task R --in Q --after X | 0/0
            task R --in Q; map insert Q --task R; task W --inout Q | 0/0
            set runtime host; task W --out Q; next-run; task V --out Q | 0/0
            set runtime host; set defect partial-write-evicts; task W --out Q[:4]; task V --out Q[4:]; task R --in Q | 0/0
            tensor Z --shape 0x8; task W --out Z --out Q[3:3]; task V --out Z --out Q | 0/0
            """)
    void eachFindingHasItsCountAndStatus(String script, String expected) {
        assertThat(summary(TENSORS + script)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false-all-clears/carried-buffer.dagsh                | hazardPairs=3 1/1
            false-all-clears/erased-edge.dagsh                   | hazardPairs=1 lostEdges=1 1/1
            false-all-clears/no-dep-read.dagsh                   | noDepPairs=1 0/1
            false-all-clears/read-in-manual-scope.dagsh          | uncheckedPairs=2 suspectPairs=2 unretained=1 1/1
            false-all-clears/read-of-unfinished-allocation.dagsh | uncheckedPairs=1 0/1
            false-all-clears/scratch-after-scope.dagsh           | escapes=1 1/1
            false-all-clears/two-runs.dagsh                      | 0/0
            false-all-clears/write-in-manual-scope.dagsh         | uncheckedPairs=1 suspectPairs=1 1/1
            hard-inputs/empty-view                               | 0/0
            hard-inputs/unrelated-strides.dagsh                  | undecidedPairs=1 4/4
            """)
    void theSamplesGiveTheirAnswers(String name, String expected) {
        assertThat(summary("load '" + sample(name) + "'")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "task A --out Q; task B --in Q --after A; task C --out Q",
                "tensor P --shape 4; task A --out P --out Q; task B --in P --in Q; task C --out Q",
                "task A --out Q; task B --inout Q --after A; task C --in Q --after B; task D --out Q",
                "task A --out Q --out M; map erase Q; task B --in Q; task C --no-dep Q",
                "task A --out M; task B --in M",
                "task A --out M; task B --in M --after A; task C --out M"
            })
    void aGraphSavedAsDepsHasTheSameRaces(String script) {
        String saved =
                Shell.commands(TENSORS + script + "; save - --format deps").ok();
        JsonValue built = Shell.commands(TENSORS + script + "; check --json").json();
        String older = saved.replace("dagsh_marks_manual_dep", "unknown");
        for (String file : script.contains("M") ? List.of(saved) : List.of(saved, older)) {
            JsonValue loaded = Shell.pipe(file, "check", "-", "--json").json();
            for (String key : List.of("hazardPairs", "uncheckedPairs", "noDepPairs")) {
                assertThat(loaded.get(key).asLong())
                        .as(key)
                        .isEqualTo(built.get(key).asLong());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"map erase Q", "set defect partial-write-evicts; task V --out Q[4:]"})
    void aRunBlamesALostEdgeAndNotARaceOfTheGraph(String loss) {
        String script = TENSORS + "set runtime host; task W --out Q[:4] --duration 9us; " + loss + "; task R --in Q; ";
        assertThat(Shell.commands(script + "dispatch --hazards fail").out()).startsWith("fault: lost-dependency");
    }

    @Test
    void fixesAreEditLinesAndNothingElse() {
        String script = TENSORS + "task r --in Q; task 'a b' --in Q --after r; task -- -w; edit --out Q -- -w;"
                + "task x --out M; task y --in M; ";
        Shell.Finished fixes = Shell.commands(script + "check --fixes");
        assertThat(fixes.out()).isEqualTo("edit '--after=a b' -- -w\n");
        assertThat(fixes.status()).isEqualTo(1);
        assertThat(Shell.commands(script + fixes.out() + "check --fixes").ok()).isEmpty();
        assertThat(Shell.commands(script + "check --fixes --strict --json")
                        .json()
                        .get("fixes")
                        .elements())
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "captures/random/01",
                "false-all-clears/carried-buffer.dagsh",
                "false-all-clears/erased-edge.dagsh"
            })
    void afterItsFixesASamplePasses(String name) {
        String load = "load '" + sample(name) + "'\n";
        String fixes = Shell.commands(load + "check --fixes").out();
        assertThat(Shell.commands(load + fixes + "check").ok()).startsWith("no hazards");
    }

    @Test
    void aPairThatCannotBeDecidedIsNamedAndTheRunGoesOn() {
        String script = "tensor H --shape 1099511627776;"
                + "task A --in H[shape=900x900x900x900, strides=2000003x1999993x1998119x2002019];"
                + "task B --out H[offset=1000001, shape=90x90x90x90x90, strides=2000029x1999979x1998109x2002057x2000093];";
        Shell.Finished check = Shell.commands(script + "check");
        assertThat(check.status()).isEqualTo(4);
        assertThat(check.out()).startsWith("inconclusive: 1 undecided pair").contains("A then B");
        Shell.Finished run = Shell.commands(script + "dispatch");
        assertThat(run.ok()).startsWith("ok");
        assertThat(run.err()).contains("undecided: A reads");
    }
}
