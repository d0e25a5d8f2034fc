package dev.dagsh.shell.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each defect's scene, on each runtime that has the defect. {@code scripts/repro/all-defects.js} is the long form. */
class CatalogueTest {
    static Stream<Arguments> cards() {
        return Arrays.stream(Defect.values())
                .flatMap(defect ->
                        defect.runtimes().stream().map(runtime -> Arguments.of(defect, Spelling.of(runtime))));
    }

    @ParameterizedTest
    @MethodSource("cards")
    void theDefectGivesItsUsualFault(Defect defect, String runtime) {
        List<String> kinds = defect.faults().stream().map(Spelling::of).toList();
        String others = String.join(
                ",",
                Stream.concat(kinds.stream().skip(1), Stream.of("task-failed")).toList());

        JsonValue result = sweep(
                defect, runtime, "--defect " + Spelling.of(defect) + " --runs 10000 --stop-on-fault --allow " + others);

        assertThat(result.get("faults").fields()).extracting(JsonValue::key).containsExactly(kinds.get(0));
        assertThat(result.get("inconclusive").asLong()).isZero();
    }

    @ParameterizedTest
    @MethodSource("cards")
    void withoutItTheSceneIsFine(Defect defect, String runtime) {
        JsonValue result = sweep(defect, runtime, "--runs 1000 --allow task-failed");

        assertThat(result.get("runs").asLong()).isEqualTo(1000);
        assertThat(result.get("faults").fields()).isEmpty();
        assertThat(result.get("inconclusive").asLong()).isZero();
    }

    private static JsonValue sweep(Defect defect, String runtime, String options) {
        String scene = "scripts/scenes/" + Spelling.of(defect) + ".dagsh";
        return Shell.run(("sweep " + scene + " --json --runtime " + runtime + " " + options).split(" ", -1))
                .json();
    }
}
