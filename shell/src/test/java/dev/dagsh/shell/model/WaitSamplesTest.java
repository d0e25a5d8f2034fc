package dev.dagsh.shell.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.shell.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The worked answers about waits, and each variation that their comments give. */
final class WaitSamplesTest {
    private static final Path SAMPLES = Path.of(System.getProperty("dagsh.samples"), "waits");

    /** The longer searches are made only under {@code -Ddagsh.proveRanks}. */
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
        barrier-hangs    |                                       | sometimes        | barrier
        barrier-hangs    | edit reduce --barrier blocks          | sometimes        | barrier
        barrier-hangs    | edit reduce --blocks 1                | always           | barrier
        barrier-fixed    |                                       | proved (long)    |
        barrier-fixed    | set clusters 2                        | always           | barrier
        barrier-fixed    | set clusters 2; edit reduce --barrier blocks | proved (long) |
        exchange-hangs   |                                       | sometimes        | starves
        exchange-hangs   | set ranks 1                           | sometimes        | starves
        exchange-hangs   | set clusters 2; set schedulers 1      | proved (long)    | weak-cycle
        exchange-hangs   | edit recv --deferred                  | proved (long)    |
        exchange-fixed   |                                       | proved (long)    |
        get-hangs        |                                       | always           | needs-itself
        get-hangs        | edit count_routes --deferred          | always           | needs-itself
        get-hangs        | set runtime hbg                       | invalid-argument | invalid-argument
        get-fixed        |                                       | proved (long)    |
        get-fixed        | set runtime hbg                       | invalid-argument | invalid-argument
        next-layer-hangs |                                       | sometimes        | starves
        next-layer-hangs | set ranks 1                           | proved           | starves
        next-layer-fixed |                                       | proved (long)    |
        """)
    void aSampleGivesItsAnswer(String sample, String variation, String answer, String finding) {
        assumeTrue(Files.isDirectory(SAMPLES));
        String scene =
                "load " + SAMPLES.resolve(sample + ".dagsh") + "\n" + Objects.requireNonNullElse(variation, "") + "\n";

        long failures = Shell.commands(scene + "sweep --runs 200 --jobs 1 --json")
                .json()
                .get("failures")
                .asLong();
        switch (answer) {
            case "sometimes" -> assertThat(failures).isBetween(1L, 199L);
            case "always", "invalid-argument" -> assertThat(failures).isEqualTo(200);
            default -> assertThat(failures).isZero();
        }

        if (!answer.endsWith("(long)") || Boolean.getBoolean("dagsh.proveRanks")) {
            String verdict = answer.startsWith("proved")
                    ? "proved"
                    : answer.equals("invalid-argument") ? "fault: " + answer : "fault: deadlock";
            assertThat(Shell.commands(scene + "explore").out()).startsWith(verdict);
        }

        Shell.Finished check = Shell.commands(scene + "check --json");
        assertThat(check.json().get("waits").asList(wait -> wait.get("kind").asString()))
                .isEqualTo(finding == null ? List.of() : List.of(finding));
        assertThat(check.status()).isEqualTo(finding == null || finding.equals("weak-cycle") ? 0 : 1);
    }
}
