package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class WhyTest {
    /** For each defect, the steps that its card tells of, in order. */
    private static final Map<String, String> STORIES = Map.ofEntries(
            Map.entry("erase-unconditional", "insert-entry B, erase-entries A, look-up C"),
            Map.entry("partial-write-evicts", "insert-entry A, remove-entries B, C starts"),
            Map.entry("ready-while-building", "release-consumer C, stale, publish-count C, mark-ready C"),
            Map.entry("missed-wakeup", "assign-task, stale, push-ready A"),
            Map.entry("wait-list-uninitialized", "read-wait-count, read-wait-entry, left over"),
            Map.entry("published-overwrites-completed", "store-completed, completed -> published, sealed"),
            Map.entry("stage-before-fully-placed", "P publishes, is gated, unplaced"),
            Map.entry("doorbell-rung-twice", "add-staged-cores, take-staged-cores, ring C, check-released, ring C"),
            Map.entry("block-claim-not-atomic", "read-next-block, stale, claim-blocks, claim-blocks"),
            Map.entry("cohort-rung-twice", "set-released C, ring C, check-cohort-released, ring C"),
            Map.entry("cohort-routed-twice", "owned -> owned+ready, push-ready C, write-token C, popped as ready"),
            Map.entry("cohort-half-gated", "set-released C, read-owner C, released, pending slot, fault"),
            Map.entry("rendezvous-not-rechecked", "read-running-cores C, stale, store-running-cores C"),
            Map.entry("drain-retry-aba", "await-acks, stale, retry-drain, elect-leader"),
            Map.entry("drain-ignores-exit", "-> kernel-failed, check-stop, await-acks"),
            Map.entry("early-queue-spins-when-full", "P finishes, early-aiv, return-unplaced"),
            Map.entry("cluster-claim-unchecked", "pop-batch, claim-blocks A, 6 of 6, write-token B"),
            Map.entry("early-queue-stale-slot", "C retires, C -> D, by the entry of C"),
            Map.entry("cleanup-frees-slot-chain", "insert-entry W, clean-up-slot A, look-up R"),
            Map.entry("edge-to-consumed-producer", "P is consumed, reference-producer C, drop-reference P"),
            Map.entry("ring-advance-lost", "retire-if-consumed B, B is consumed, try-ring-lock B, unlock-ring"),
            Map.entry("empty-heap-refuses", "publish-tail, reserve-room B, top and tail"),
            Map.entry("full-heap-looks-empty", "B gets the heap, C gets the heap, D gets the heap, E gets the heap"),
            Map.entry("retain-dropped", "reference-producer B, drop-reference A, A retires, B starts"),
            Map.entry("lookup-capped-at-16", "insert-entry W0, look-up R, R starts, R has"),
            Map.entry("failed-producer-forgotten", "A is consumed, join-producer C, C starts"));

    @Test
    void eachDefectIsToldByItsOwnStepsInAMedianOfTwelveLines() {
        List<Long> lines = new ArrayList<>();

        for (String defect : Spelling.all(Defect.values())) {
            String why = FailingRuns.of(defect).type("why");
            assertThat(why).as(defect).containsSubsequence(STORIES.get(defect).split(", "));
            lines.add(why.lines().count());
        }

        Collections.sort(lines);
        assertThat(lines.get(lines.size() / 2)).isLessThanOrEqualTo(12);
    }

    @Test
    void moreStepsCanBeAskedFor() {
        Shell.Prompt prompt = FailingRuns.of("erase-unconditional");
        assertThat(FailingRuns.json(prompt, "why --steps 2").get("steps").elements())
                .hasSize(2);
        assertThat(FailingRuns.json(prompt, "why --steps 20").get("steps").elements())
                .hasSize(20);
    }

    @Test
    void aLostUpdateInAProtocolShowsItsStaleLoad() {
        String why = Shell.js("""
                function* bump(m) { const n = yield m.load("n"); yield m.store("n", n + 1); }
                protocol({ cells: { n: 0 }, actors: { a: bump, b: bump }, finally: (cells) => cells.n === 2 });
                sweep({ runs: 50 });
                shrink();
                print(format(why()));
                """).ok();
        assertThat(why)
                .containsSubsequence("load n", "stale after step", "store n", "store n", "fault: assertion")
                .containsPattern("\\* +\\d+ +\\w +load n")
                .contains("* turning point: the fault follows from this order in 100% of runs; swapped, in 0%");
    }

    @Test
    void aLostUpdateInALoopHasATurningPointThoughLaterTurnsRaceToo() {
        String why = Shell.js("""
                function* bump(m) { for (let i = 0; i < 3; i++) yield m.store("n", (yield m.load("n")) + 1); }
                protocol({ cells: { n: 0 }, actors: { a: bump, b: bump }, finally: (cells) => cells.n === 6 });
                sweep({ runs: 50 });
                shrink();
                print(format(why()));
                """).ok();

        assertThat(why)
                .containsPattern("\\* +\\d+ +\\w +load n.*stale after")
                .contains("turning point: with nobody preempted");
    }

    @Test
    void underC11TheTurningPointIsTheLoadAndTheStoreThatItMissed() {
        String why = Shell.js("""
                protocol({ memoryModel: "c11", cells: { data: 0, flag: 0 }, actors: {
                  *w(m) { yield m.store("data", 42, "relaxed"); yield m.store("flag", 1, "relaxed"); },
                  *r(m) { if (yield m.load("flag", "relaxed")) assert((yield m.load("data", "relaxed")) === 42); },
                } });
                sweep({ runs: 200 });
                print(format(why()));
                """).ok();

        assertThat(why)
                .containsPattern("\\* +1 +w +store data")
                .containsPattern("\\* .*reads data = 0 \\(stale: misses the store of 42 at step 1\\)")
                .contains("if the second misses the first");
    }

    @Test
    void aFaultThatNoOrderAvertsHasNoTurningPoint() {
        Shell.Finished why = Shell.commands("task A --fails; why --seed 0 --json");

        assertThat(why.ok()).contains("\"turningPoint\":null,\"firstDifference\":null");
    }

    @Test
    void bothStepsOfATurningPointAreShownHoweverFewAreAskedFor() {
        JsonValue why = FailingRuns.json(FailingRuns.of("missed-wakeup"), "why --steps 1");

        assertThat(why.get("steps").asList(step -> step.get("step").asLong()))
                .isEqualTo(why.get("turningPoint").get("steps").asList(JsonValue::asLong))
                .hasSize(2);
    }

    @Test
    void aReadOfWhatTheRunNeverWroteIsMarked() {
        assertThat(FailingRuns.of("wait-list-uninitialized").type("why"))
                .containsPattern("reads wait-list.count = \\d+ \\(never written in this run\\)")
                .contains("--sanitize memory");
        assertThat(FailingRuns.of("missed-wakeup").type("why")).doesNotContain("never written", "--sanitize");
    }

    @Test
    void aStepOfAMapEditSaysWhoseItIs() {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type("set runtime host; tensor X --shape 4; task A --out X; map erase X; task B --in X; sweep");

        assertThat(prompt.type("why"))
                .containsPattern("remove-entries \\(your map erase X\\) +map\\[X of A]: live -> gone");
    }

    @Test
    void aRunWithNoFaultHasNothingToExplain() {
        assertThat(Shell.commands("task A; why --seed 1").refusal()).contains("no fault");
        assertThat(Shell.commands("task A; why").refusal()).contains("no run");
    }
}
