package dev.dagsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.command.Commands;
import dev.dagsh.shell.definition.Definition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every shipped scene and example, and the example in every command's help. */
final class ShippedScriptsTest {
    static Stream<Path> scenes() throws IOException {
        return scripts("scripts/scenes");
    }

    static Stream<Path> examples() throws IOException {
        return scripts("scripts/examples");
    }

    static Stream<String> commands() {
        return Commands.table().all().stream().map(Definition::name);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scenes")
    void aSceneOnlyBuildsAndItsRunEndsAsItsTasksAsk(Path scene) {
        Shell.Finished loaded = Shell.run("run", scene.toString());
        assertThat(loaded.ok()).isEmpty();

        String expectation = Shell.run("show", scene.toString(), "--json").ok().contains("\"fails\":true")
                ? "expect fault task-failed"
                : "expect ok";
        assertThat(Shell.commands("load " + scene + "; dispatch; " + expectation)
                        .ok())
                .isNotEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    @Timeout(120)
    void anExampleRunsToItsEnd(Path example) {
        if (Shell.run("run", example.toString()).ok().isEmpty()) {
            // It only defines a protocol.
            assertThat(Shell.run("explore", example.toString()).ok()).startsWith("proved");
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("commands")
    @Timeout(120)
    void theExampleInHelpUsesItsCommandAndWorks(String name, @TempDir Path folder) {
        String example =
                String.join("\n", Commands.table().find(List.of(name)).usage().example());
        assertThat(example).contains(name);
        assertThat(Shell.run("help", name).ok()).contains(example.lines().toList());

        Shell.Finished finished = Shell.commands(example.replace("/tmp/", folder + "/"));
        assertThat(finished.status()).as(finished.err()).isIn(0, 1);
        assertThat(finished.err()).doesNotContain("error:");
    }

    private static Stream<Path> scripts(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            return files.filter(file -> file.toString().matches(".*\\.(dagsh|m?js)")).sorted().toList().stream();
        }
    }
}
