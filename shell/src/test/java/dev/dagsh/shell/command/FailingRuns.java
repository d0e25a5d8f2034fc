package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.shell.Shell.Finished;
import dev.dagsh.simulator.format.files.JsonValue;

/** Sessions whose last run has failed. */
final class FailingRuns {
    private FailingRuns() {}

    /** The defect's scene, with the defect on, after a sweep to its first failure. */
    static Shell.Prompt of(String defect) {
        Shell.Prompt prompt = scene(defect);
        String allow = " --allow task-failed";
        assertThat(prompt.type("sweep --runs 100000 --jobs 1 --stop-on-fault" + allow))
                .contains("fault: ");
        return prompt;
    }

    static Shell.Prompt scene(String defect) {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type("load scripts/scenes/" + defect + ".dagsh; set hazards ignore; set defect " + defect);
        return prompt;
    }

    static JsonValue json(Shell.Prompt prompt, String command) {
        return new Finished(0, prompt.type(command + " --json"), "").json();
    }
}
