package dev.dagsh.shell.command;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import dev.dagsh.simulator.format.files.TextFiles;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class MergeCommandTest {
    private static final String SWEEP =
            "sweep scripts/scenes/erase-unconditional.dagsh --defect erase-unconditional --json ";

    /** Results of version 1, which every later release must read. They are never made anew. */
    private static final String FIRST = TextFiles.read(Path.of("scripts/results/shard-1.json"));

    private static final String SECOND = TextFiles.read(Path.of("scripts/results/shard-2.json"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--runs 1000 --seed 17",
                "--runs 2",
                "--runs 100 --max-steps 50",
                "--runs 200 --allow lost-dependency",
                "--runs 200 --vary workers=2,3"
            })
    void threeShardsInAnyOrderEqualTheWholeSweep(String options) {
        Shell.Finished whole = Shell.commands(SWEEP + options);
        String[] shards = new String[3];
        for (int shard = 0; shard < 3; shard++) {
            shards[shard] = Shell.commands(SWEEP + options + " --shard " + (shard + 1) + "/3")
                    .out();
        }
        Shell.Finished merged = merge(merge(shards[2] + shards[0]).out() + shards[1]);
        assertThat(merged.out()).isEqualTo(whole.out()).isNotEmpty();
        assertThat(merged.status()).isEqualTo(whole.status());
    }

    @Test
    void resultsOfVersionOneAddUpHoweverTheyWereSaved() {
        JsonValue sum = merge(FIRST + SECOND).json();
        assertThat(sum.get("runs").asLong()).isEqualTo(1000);
        assertThat(sum.get("faults").get("lost-dependency").asLong()).isEqualTo(60);
        assertThat(sum.get("firstFailingSeed").asLong()).isEqualTo(7);

        byte[] resaved = (FIRST + SECOND).replace(",\"", ",\r\n  \"").getBytes(UTF_16);
        assertThat(Shell.pipe(resaved, "merge", "-", "--count").out()).isEqualTo("60\n");
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(
            delimiter = '|',
            value = {
                "[[500,999]]|[[499,998]]|overlap 0-499 of <stdin>:1",
                "\"workers\":\"2\"|\"workers\":\"3\"|the setting workers 3, but <stdin>:1 has 2",
                "\"graphHash\":\"|\"graphHash\":\"0|another graph",
                "\"allow\":[]|\"allow\":[\"deadlock\"]|allows other kinds",
                "\"heap\":\"256MiB\",|\"pool\":\"9\",|its settings lack heap",
                "\"heap\"|\"pool\":\"9\",\"heap\"|the setting pool 9, but <stdin>:1 has no such setting",
                "\"version\":1|\"version\":2|has version 2",
                "\"runs\":500|\"runs\":501|runs is not the number of its seeds",
                "\"failures\":30|\"failures\":0|failures is not the sum",
                "\"allowed\":0|\"allowed\":499|do not fit",
                "\"runs\"|\"steps\"|not a sweep's result"
            })
    void whatDoesNotAddUpIsRefusedWithItsPlace(String from, String to, String message) {
        assertThat(merge(FIRST + SECOND.replace(from, to)).refusal())
                .startsWith("<stdin>:2")
                .contains(message);
    }

    @Test
    void aNewerSettingIsKeptAndComparedAsText() {
        UnaryOperator<String> newer = result -> result.replace("\"heap\"", "\"pool\":\"9\",\"heap\"");

        assertThat(merge(newer.apply(FIRST + SECOND)).out()).contains("\"runs\":1000", "\"pool\":\"9\"");
        assertThat(merge(newer.apply(FIRST) + newer.apply(SECOND).replace("\"9\"", "\"8\""))
                        .refusal())
                .contains("pool 8, but");
    }

    @Test
    void aDamagedResultGivesAnAnswerOrOneLine() {
        Random random = new Random(8);
        for (int i = 0; i < 400; i++) {
            byte[] damaged = FIRST.getBytes(UTF_8);
            damaged[random.nextInt(damaged.length)] = (byte) "0-9,:[]{}\"e. \377".charAt(random.nextInt(14));
            Shell.Finished finished = Shell.pipe(damaged, "merge", "-");
            if (finished.status() == 1) {
                assertThat(finished.out()).startsWith("failed: 30 failures in 500 runs");
            } else {
                assertThat(finished.refusal()).startsWith("<stdin>");
            }
        }
    }

    private static Shell.Finished merge(String results) {
        return Shell.pipe(results, "merge", "-", "--json");
    }
}
