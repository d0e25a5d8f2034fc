package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DebuggerTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"erase-unconditional", "wait-list-uninitialized", "published-overwrites-completed"})
    void backAndThenStepReturnsToTheSameState(String defect) {
        Shell.Prompt prompt = FailingRuns.of(defect);
        prompt.type("back 0");
        for (int distance : new int[] {1, 2, 5}) {
            String before = prompt.type("dump --json");
            prompt.type("back " + distance);
            assertThat(prompt.type("dump --json")).isNotEqualTo(before);
            prompt.type("step " + distance);
            assertThat(prompt.type("dump --json")).isEqualTo(before);
            prompt.type("back 2");
        }
    }

    @Test
    void theDrainRetryRaceCanBeForcedByHandAndSaved() {
        Shell.Prompt prompt = FailingRuns.scene("drain-retry-aba");
        assertThat(prompt.type("continue")).as("left alone").contains("ok: ");
        prompt.type("back --all; park aic0 aic1 aic2; break elect-leader --actor sched1");
        assertThat(prompt.type("continue")).contains("breakpoint 1", "next: sched1 elect-leader");
        assertThat(prompt.type("park sched1; continue")).contains("only parked actors can step");
        prompt.type("release aic0 aic1 aic2; break --clear; continue");
        assertThat(prompt.type("print drain.leader")).isEqualTo("drain.leader = none\n");
        assertThat(prompt.type("step sched1")).contains("drain.leader: none -> sched1");
        assertThat(prompt.type("release; continue")).contains("fault: deadlock", "for sched1 to acknowledge");

        String dump = folder.resolve("race.json").toString();
        prompt.type("dump --output " + dump);
        assertThat(Shell.run("replay", dump).out()).startsWith("fault: deadlock");
    }

    @Test
    void anotherChoiceChangesTheEnd() {
        Shell.Prompt prompt = FailingRuns.of("missed-wakeup");
        assertThat(prompt.type("back --all; continue")).contains("fault: deadlock");
        assertThat(prompt.type("back --all; continue orch; continue"))
                .contains("orch can step no further", "ok: 1 task");
    }

    @Test
    void aBreakpointOnAWriteOrATaskStopsAfterTheStep() {
        Shell.Prompt prompt = FailingRuns.of("erase-unconditional");
        prompt.type("break --write map[K of B]");
        assertThat(prompt.type("continue; print map[K of B]")).endsWith("= live\n");
        assertThat(prompt.type("continue; print map[K of B]")).endsWith("= gone\n");
        assertThat(prompt.type("break --clear --task C; continue")).contains("C is submitted", "breakpoint 2");
    }

    @Test
    void continueFindsALivelock() {
        Shell.Prompt prompt = FailingRuns.of("published-overwrites-completed");
        assertThat(prompt.type("continue")).contains("fault: livelock");
        assertThat(prompt.type("back 9; park sched0; release; continue")).contains("fault: livelock");
    }

    @Test
    void aRefusedCommandLeavesTheDebuggerWhereItWas() {
        Shell.Prompt prompt = FailingRuns.scene("erase-unconditional");
        prompt.type("step 3; park worker1");
        assertThat(prompt.type("step worker0")).contains("worker0 cannot step: it waits for");
        assertThat(prompt.type("park orch nobody")).contains("no actor 'nobody'");
        assertThat(prompt.type("break look-ip")).contains("did you mean look-up");
        assertThat(prompt.type("step 0")).startsWith("error: ");
        assertThat(prompt.type("back 0")).contains("after step 3", "parked: worker1\n");
    }

    @Test
    void aChangedSceneStartsAfresh() {
        assertThat(new Shell.Prompt().type("task A; step 9; task B; step")).contains("has changed", "after step 1;");
    }

    @Test
    void itDrivesAProtocolFromJavaScript() {
        String out = Shell.js("""
                function* bump(m) { const n = yield m.load("n"); yield m.store("n", n + 1); }
                protocol({ cells: { n: 0 }, actors: { a: bump, b: bump }, finally: (cells) => cells.n === 2 });
                debug.break("store");
                debug.continue("a");
                debug.step("b", 2);
                debug.back();
                print(debug.print("n").cells.n, debug.step().step, debug.print("n").cells.n);
                debug.break({ clear: true });
                print(debug.continue().result.fault.kind);
                """).ok();
        assertThat(out).isEqualTo("0 3 1\nassertion\n");
    }
}
