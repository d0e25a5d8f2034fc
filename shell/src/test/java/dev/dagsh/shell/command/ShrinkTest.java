package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ShrinkTest {
    @TempDir
    Path folder;

    @Test
    void thirtyUnrelatedTasksAreCutAway() {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type("set hazards ignore; set defect erase-unconditional; set runtime host");
        IntStream.range(0, 15).forEach(n -> prompt.type("tensor X" + n + " --shape 4; task U" + n + " --out X" + n));
        prompt.type("load scripts/scenes/erase-unconditional.dagsh");
        IntStream.range(0, 15).forEach(n -> prompt.type("task V" + n + " --in X" + n));
        prompt.type("sweep --runs 100000 --jobs 1 --stop-on-fault");
        String dump = folder.resolve("small.json").toString();
        String script = folder.resolve("small.dagsh").toString();

        JsonValue shrunk = FailingRuns.json(prompt, "shrink --output " + dump + " --script " + script);

        assertThat(shrunk.get("before").get("tasks").asInt()).isEqualTo(33);
        assertThat(shrunk.get("after").get("tasks").asInt()).isEqualTo(3);
        assertThat(shrunk.get("after").get("switches").asInt()).isLessThanOrEqualTo(12);
        assertThat(Shell.run("replay", dump).out()).startsWith("fault: lost-dependency");
        assertThat(Shell.run("sweep", script).status()).isEqualTo(1);
        assertThat(Shell.run("sweep", script, "--defect", "none").status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"doorbell-rung-twice", "wait-list-uninitialized", "published-overwrites-completed"})
    void coresAndSwitchesGoAndTheFaultStays(String defect) {
        Shell.Prompt prompt = FailingRuns.of(defect);
        String kind =
                FailingRuns.json(prompt, "replay").get("fault").get("kind").asString();
        JsonValue shrunk = FailingRuns.json(prompt, "shrink");
        for (String measure : List.of("cores", "steps", "switches")) {
            assertThat(shrunk.get("after").get(measure).asInt())
                    .as(measure)
                    .isLessThan(shrunk.get("before").get(measure).asInt());
        }
        assertThat(prompt.type("replay"))
                .startsWith("fault: " + kind + " at step "
                        + shrunk.get("after").get("steps").asInt());
    }

    @Test
    void aCaptureShrinksToABuiltGraph() {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type("load scripts/examples/capture");
        String last = FailingRuns.json(prompt, "edges")
                .get("edges")
                .elements()
                .get(0)
                .get("to")
                .asString();
        prompt.type("edit " + last + " --fails; dispatch");
        assertThat(FailingRuns.json(prompt, "shrink").get("scene").asString())
                .containsOnlyOnce("task ")
                .contains(last, "--fails");
    }

    @Test
    void aLongCycleIsToldByItsEndsAndShrinksToTwoTasks() {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type("set runtime host; tensor X --shape 4; task n0 --out X --waits-for n199");
        IntStream.range(1, 200).forEach(n -> prompt.type("task n" + n + " --inout X"));

        assertThat(prompt.type("dispatch"))
                .containsSubsequence(
                        "n0 cannot finish until n199", "... 192 more tasks wait", "n1 waits for its producer n0")
                .hasLineCount(14);
        assertThat(FailingRuns.json(prompt, "shrink").get("after").get("tasks").asInt())
                .isEqualTo(2);
    }

    @Test
    void aCapacityFaultKeepsItsChip() {
        String scene = Shell.commands(
                        "set clusters 4; task A; task C --on aic --blocks 9 --sync-start; shrink --seed 0 --json")
                .json()
                .get("scene")
                .asString();
        assertThat(scene).contains("clusters 4", "--blocks 5").doesNotContain("task A");
    }
}
