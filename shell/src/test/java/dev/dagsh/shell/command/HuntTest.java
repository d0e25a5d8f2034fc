package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import org.junit.jupiter.api.Test;

final class HuntTest {
    private static final String SMALL = "set clusters 2; set hazards ignore; ";

    @Test
    void aCrashThatNeedsDirtyMemoryIsNotEarlyDispatchsFault() {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type(SMALL + "task A");

        JsonValue suspects =
                FailingRuns.json(prompt, "hunt --symptom crash --runs 300").get("suspects");

        assertThat(suspects.elements()).hasSize(1);
        JsonValue suspect = suspects.elements().get(0);
        assertThat(suspect.get("defect").asString()).isEqualTo("wait-list-uninitialized");
        assertThat(suspect.get("needs").fields())
                .extracting(need -> need.key() + " " + need.asString())
                .containsExactly("memory recycled");
        assertThat(suspect.get("regardless").asList(JsonValue::asString)).containsExactly("early-dispatch");
        assertThat(prompt.type("replay"))
                .startsWith("fault: out-of-bounds")
                .contains("--seed " + suspect.get("seed").asLong());
    }

    @Test
    void aHeapIsTightenedAroundTheAllocations() {
        Shell.Finished hunt =
                Shell.commands(SMALL + "set runtime tmr; scope begin; task A --alloc T:300x100:f32; scope end;"
                        + " scope begin; task B --alloc U:300x100:f32; scope end; hunt --symptom hang --runs 20");

        assertThat(hunt.status()).isEqualTo(1);
        assertThat(hunt.out())
                .containsSubsequence(
                        "empty-heap-refuses: deadlock (simpler#1469)",
                        "as given",
                        "0 of 20",
                        "It needs --heap ",
                        "again: ",
                        "already known");
    }

    @Test
    void aFaultThatEarlyDispatchBringsSaysSo() {
        assertThat(Shell.run("hunt", "scripts/scenes/cohort-routed-twice.dagsh", "--runs", "5", "--json")
                        .out())
                .contains(
                        "{\"defect\":\"cohort-routed-twice\",\"fault\":\"double-dispatch\",\"needs\":{\"early-dispatch\":\"on\"},\"regardless\":[]");
    }

    @Test
    void theGraphsOwnFaultComesFirstAndOnce() {
        JsonValue hunt = Shell.commands(
                        "set runtime host; task A --waits-for B; task B --after A; hunt --runs 50 --json")
                .json();

        assertThat(hunt.get("suspects")
                        .asList(each -> each.get("defect").asString() + " "
                                + each.get("fault").asString()))
                .containsExactly("none deadlock");
    }

    @Test
    void aChangeThatTheGraphDoesNotFitIsSkipped() {
        assertThat(Shell.commands(
                                SMALL
                                        + "set runtime tmr; task A; task B; task C; task D; hunt --symptom wrong-value --runs 5")
                        .ok())
                .startsWith("no suspect for a wrong value")
                .contains("skipped: window 4");
    }

    @Test
    void aSearchThatFindsNothingSaysWhatTheDefectNeeds() {
        String open =
                "set runtime host; set hazards ignore; set defect erase-unconditional; tensor K --shape 4; task A --out K; task B --out K; task C --in K; ";

        assertThat(Shell.commands(open + "sweep --runs 20").ok()).contains("did not strike", "scope");
        assertThat(Shell.commands(open + "explore --workers 1").ok()).containsSubsequence("proved", "did not strike");
        assertThat(Shell.commands(open + "sweep --runs 20 --defect none").ok()).doesNotContain("did not strike");
    }
}
