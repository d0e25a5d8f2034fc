package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.List;
import org.junit.jupiter.api.Test;

final class TraceTest {
    private final Shell.Prompt prompt = FailingRuns.of("erase-unconditional");

    @Test
    void withPollsItHasEveryStep() {
        JsonValue trace = FailingRuns.json(prompt, "trace --all");
        long steps = trace.get("fault").get("step").asLong();
        assertThat(numbers("--all")).hasSize((int) steps).isSorted().endsWith(steps);
        assertThat(numbers("").size()
                        + FailingRuns.json(prompt, "trace").get("polls").asLong())
                .isEqualTo(steps);
    }

    @Test
    void filtersCombine() {
        assertThat(values("--cell map[K of B]", "action"))
                .containsSubsequence("insert-entry B", "erase-entries A", "look-up C");
        assertThat(values("--actor worker1 --task C", "action")).containsExactly("start-task");
        assertThat(numbers("--all --from 5 --to 9 --last 2")).containsExactly(8L, 9L);
    }

    @Test
    void eachStepStandsUnderItsActor() {
        List<String> lines = prompt.type("trace --task C").lines().toList();
        String start = lines.stream()
                .filter(line -> line.contains("C starts"))
                .findFirst()
                .orElseThrow();
        assertThat(start.indexOf("start-task")).isEqualTo(lines.get(0).indexOf("worker1"));
    }

    @Test
    void manyCoresShareAColumn() {
        String trace =
                Shell.commands("task A --on mix --blocks 24; trace --seed 1").ok();
        assertThat(trace).containsPattern("step +resolver .* cores\n").contains("aiv47 start-block");
    }

    @Test
    void anUnknownNameIsRefusedWithAHint() {
        assertThat(prompt.type("trace --actor sched1")).contains("no actor 'sched1'", "sched0");
        assertThat(prompt.type("trace --cell state[Z]")).contains("no cell state[Z]", "state[A]");
    }

    private List<Long> numbers(String options) {
        return steps(options).asList(step -> step.get("step").asLong());
    }

    private List<String> values(String options, String key) {
        return steps(options).asList(step -> step.get(key).asString());
    }

    private JsonValue steps(String options) {
        return FailingRuns.json(prompt, "trace " + options).get("steps");
    }
}
