package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * {@code why} after {@code shrink}, over the catalogue. {@code -Ddagsh.seeds=4} takes four failing seeds of each
 * defect, and not one.
 */
final class TurningPointTest {
    private static final int SEEDS = Integer.getInteger("dagsh.seeds", 1);
    private static final Pattern TASK_NAME = Pattern.compile("(?m)(?<=^task |--after |[A-Z],)[A-Z]\\w*");

    /** The steps that each card tells of, as model-labelled. */
    private static final Map<String, String> BLAMED = Map.ofEntries(
            Map.entry("erase-unconditional", "erase-entries look-up"),
            Map.entry("partial-write-evicts", "remove-entries"),
            Map.entry("ready-while-building", "release-consumer publish-count leave-building mark-ready"),
            Map.entry("missed-wakeup", "assign-task push-ready"),
            Map.entry("wait-list-uninitialized", "load-task"),
            Map.entry("published-overwrites-completed", "store-completed store-published read-progress"),
            Map.entry("stage-before-fully-placed", "count-published push-early pop-cohort"),
            Map.entry("doorbell-rung-twice", "add-staged-cores take-staged-cores set-released check-released"),
            Map.entry("block-claim-not-atomic", "read-next-block claim-blocks"),
            Map.entry(
                    "cohort-rung-twice",
                    "store-own-running-cores store-running-cores read-running-cores set-released check-cohort-released"),
            Map.entry("cohort-routed-twice", "push-ready"),
            Map.entry("cohort-half-gated", "read-owner set-released"),
            Map.entry("rendezvous-not-rechecked", "check-stop read-running-cores store-running-cores"),
            Map.entry("drain-retry-aba", "await-acks retry-drain"),
            Map.entry("drain-ignores-exit", "count-finished check-stop open-drain check-drain"),
            Map.entry("early-queue-spins-when-full", "return-unplaced push-back"),
            Map.entry("cluster-claim-unchecked", "push-ready pop-batch"),
            Map.entry("early-queue-stale-slot", "check-entry"),
            Map.entry("cleanup-frees-slot-chain", "clean-up-slot"),
            Map.entry("edge-to-consumed-producer", "test-consumed reference-producer"),
            Map.entry("ring-advance-lost", "try-ring-lock unlock-ring"),
            Map.entry("empty-heap-refuses", "reserve-room"),
            Map.entry("full-heap-looks-empty", "reserve-room"),
            Map.entry("retain-dropped", "drop-reference"),
            Map.entry("lookup-capped-at-16", "look-up"),
            Map.entry("failed-producer-forgotten", "take-slot set-final-state consume join-producer"));

    /** @param marked the names of the marked steps */
    private record Diagnosis(List<Long> size, List<Long> steps, List<String> marked) {
        static Diagnosis of(Shell.Prompt prompt) {
            JsonValue size = FailingRuns.json(prompt, "shrink").get("after");
            List<String[]> rows = prompt.type("why")
                    .lines()
                    .filter(line -> line.matches("[* ] +\\d+ .*"))
                    .map(line -> line.split(" +", -1))
                    .toList();
            return new Diagnosis(
                    size.fields().stream().map(JsonValue::asLong).toList(),
                    rows.stream().map(row -> Long.valueOf(row[1])).toList(),
                    rows.stream()
                            .filter(row -> row[0].equals("*"))
                            .map(row -> row[3])
                            .toList());
        }
    }

    @ParameterizedTest
    @EnumSource
    void itMarksTheStepsOfTheCardWhateverTheTasksAreCalled(Defect defect) throws IOException {
        String name = Spelling.of(defect);
        String scene = "set hazards ignore\nset defect " + name + "\n"
                + Files.readString(Path.of("scripts/scenes", name + ".dagsh"));
        long seed = -1;
        for (int found = 0; found < SEEDS; found++) {
            Shell.Prompt plain = promptWith(scene);
            String sweep = "sweep --runs 100000 --jobs 1 --stop-on-fault --allow task-failed --seed " + (seed + 1);
            seed = FailingRuns.json(plain, sweep).get("firstFailingSeed").asLong();
            String message = FailingRuns.json(plain, "replay")
                    .get("fault")
                    .get("message")
                    .asString();
            Shell.Prompt renamed = promptWith(withTrapsForNames(scene, message));
            renamed.type("dispatch --seed " + seed);

            Diagnosis diagnosis = Diagnosis.of(plain);

            assertThat(diagnosis.marked)
                    .isNotEmpty()
                    .isSubsetOf(BLAMED.get(name).split(" ", -1));
            assertThat(Diagnosis.of(renamed)).isEqualTo(diagnosis);
        }
    }

    @Test
    void anIdleTaskNamedLikeTheTensorOfARaceIsCut() {
        Shell.Prompt prompt = promptWith(
                "set runtime host; set hazards fail; tensor X --shape 4; task X; task a --out X; task b --out X; sweep");

        assertThat(FailingRuns.json(prompt, "shrink").get("after").get("tasks").asInt())
                .isEqualTo(2);
    }

    private static Shell.Prompt promptWith(String scene) {
        Shell.Prompt prompt = new Shell.Prompt();
        scene.lines().forEach(line -> assertThat(prompt.type(line)).doesNotContain("error"));
        return prompt;
    }

    /** The tasks take the names of the scene's tensors, and then the words of its fault. */
    private static String withTrapsForNames(String scene, String message) {
        List<String> tasks =
                TASK_NAME.matcher(scene).results().map(MatchResult::group).toList();
        Iterator<String> traps = Stream.concat(
                        Pattern.compile("(?<=tensor |--alloc )\\w+")
                                .matcher(scene)
                                .results(),
                        Pattern.compile("[a-z][\\w-]*").matcher(message).results())
                .map(MatchResult::group)
                .filter(word -> !tasks.contains(word))
                .distinct()
                .iterator();
        Map<String, String> names = new HashMap<>();
        return TASK_NAME
                .matcher(scene)
                .replaceAll(match ->
                        names.computeIfAbsent(match.group(), old -> traps.hasNext() ? traps.next() : old + "@1"));
    }
}
