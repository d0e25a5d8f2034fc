package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class BuildingTest {
    private final Shell.Prompt prompt = new Shell.Prompt();

    @Test
    void buildingIsSilentInAScriptAndAnswersAtThePrompt() {
        String script = "tensor K --shape 16x16; task A --out K; task B --in K[0:8, :]";
        assertThat(Shell.commands(script)).isEqualTo(new Shell.Finished(0, "", ""));
        assertThat(prompt.type(script)).isEqualTo("K: 16x16 f32, 1KiB\nA waits for nothing\nB waits for A (K)\n");
    }

    @Test
    void edgesSayWhyEachExists() {
        assertThat(Shell.commands("""
                        tensor K --shape 4
                        task A --alloc T:4
                        task B --inout K
                        task C
                        task D --after C --in T --in K
                        edges --json
                        """).ok()).isEqualToIgnoringWhitespace("""
                        {"edges":[{"from":"C","to":"D","source":"explicit","tensor":null},
                                  {"from":"A","to":"D","source":"creator","tensor":"T"},
                                  {"from":"B","to":"D","source":"tensormap","tensor":"K"}]}""");
    }

    @Test
    void taggedArgumentsKeepTheirOrder() {
        assertThat(Shell.commands("tensor K --shape 4; task A --out K[0] --in K[1] --out=K[2]; show")
                        .ok())
                .contains("out K[0], in K[1], out K[2]");
    }

    @Test
    void letterCaseMattersOnlyInUsersNames() {
        assertThat(Shell.commands("SET Runtime HOST; Tensor k --SHAPE 2X2 --Dtype F16; Task a --OUT k; MAP Lookup k")
                        .ok())
                .isEqualTo("a\n");
        assertThat(Shell.commands("tensor k --shape 2; task A --in K").refusal())
                .contains("did you mean k?");
    }

    @Test
    void undoTakesBackOneChangeAtATimeAndSkipsQuestions() {
        prompt.type("task A");
        String one = prompt.type("show");
        prompt.type("set runtime host");
        String two = prompt.type("show");
        prompt.type("reset; edges");

        prompt.type("undo");
        assertThat(prompt.type("show")).isEqualTo(two);
        prompt.type("undo");
        assertThat(prompt.type("show")).isEqualTo(one).isNotEqualTo(two);
        assertThat(prompt.type("undo; undo")).endsWith("error: there is nothing to undo\n");
    }

    @Test
    void aLoadIsOneChangeAndItsScriptCannotUndoPastIt(@TempDir Path folder) throws IOException {
        Path good = Files.writeString(folder.resolve("good.dagsh"), "task B; task C; undo; task D");
        Path greedy = Files.writeString(folder.resolve("greedy.dagsh"), "undo");
        prompt.type("task A");
        assertThat(prompt.type("load " + good)).startsWith("3 tasks");
        assertThat(prompt.type("load " + greedy)).contains("nothing to undo");
        assertThat(prompt.type("undo")).startsWith("back to 1 task ");
    }

    @Test
    void aSourceAtThePromptLeavesTheWorkspaceAlone(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other.dagsh"), "set runtime host; task X; task Y --after X");
        prompt.type("task A");
        String before = prompt.type("show");
        assertThat(prompt.type("edges " + other)).contains("X     Y");
        assertThat(prompt.type("show")).isEqualTo(before);
    }

    @Test
    void aDefectOfAnotherRuntimeIsOneWarning() {
        Shell.Finished finished = Shell.commands("set defect missed-wakeup; edges; edges");
        assertThat(finished.status()).isZero();
        assertThat(finished.err()).isEqualTo("warning: missed-wakeup has no effect on hbg; it is a defect of host\n");
    }

    @Test
    void showAndEdgesAnswerForOneName() {
        String graph =
                "tensor K --shape 8; tensor U --shape 1; task mm1 --inout K; task a/b --in K[2]; task mm2 --after a/b; task far; ";

        assertThat(Shell.commands(graph + "show a/b").ok())
                .contains("waits for    mm1", "needed by    mm2", "K[2]")
                .doesNotContain("far");
        assertThat(Shell.commands(graph + "show mm*").ok())
                .contains("2 tasks", "mm1", "mm2")
                .doesNotContain("far");
        assertThat(Shell.commands(graph + "show K --json")
                        .json()
                        .get("tasks")
                        .asList(task -> task.get("name").asString()))
                .containsExactly("mm1", "a/b");
        assertThat(Shell.commands(graph + "edges --task mm2").ok())
                .contains("a/b")
                .hasLineCount(2);
        assertThat(Shell.commands(graph + "show fra").refusal()).contains("did you mean far?");
        assertThat(Shell.commands("task docs; show docs").refusal()).contains("no deps.json in this folder");
        assertThat(Shell.run("show", "scripts/scenes/erase-unconditional.dagsh", "C")
                        .ok())
                .contains("waits for    B");
        assertThat(Shell.run("show", "missing.dagsh").refusal()).contains("no such file");
    }
}
