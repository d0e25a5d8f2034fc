package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Outputs spare inputs, results outlive a full disk, and writers say what they drop. */
final class NothingLostTest {
    private static final String SCENE = "task A --fails\n";

    @TempDir
    Path folder;

    @BeforeEach
    void layOut() throws IOException {
        Files.writeString(folder.resolve("a.dagsh"), SCENE);
        Files.writeString(folder.resolve("other.DAGSH"), SCENE);
        Files.writeString(folder.resolve("bare"), "# a scene\n" + SCENE);
        Files.writeString(folder.resolve("outer.dagsh"), "load a.dagsh\n");
        Files.writeString(folder.resolve("reads.js"), "task(readFile('name.txt'), { fails: true });");
        Files.writeString(folder.resolve("name.txt"), "B");
        Files.createDirectory(folder.resolve("run"));
        Files.writeString(folder.resolve("run/times.json"), "{\"chip_swimlane_level\": 1}");
        Files.createSymbolicLink(folder.resolve("link.xml"), Path.of("other.DAGSH"));
        Files.createSymbolicLink(folder.resolve("dangling"), Path.of("new.json"));
        Files.createSymbolicLink(folder.resolve("here"), Path.of("."));
        run("save a.dagsh run/deps.json; save a.dagsh copy.json; dump a.dagsh --seed 1 --output d.json")
                .ok();
        Files.createLink(folder.resolve("hard.json"), folder.resolve("d.json"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sweep a.dagsh --junit ./run/../a.dagsh            | is a source
            sweep --dump other.DAGSH a.dagsh                  | is a script
            sweep a.dagsh --junit link.xml                    | is a script
            explore a.dagsh --dump bare                       | is a script
            dispatch a.dagsh --dump reads.js                  | is a script
            dispatch reads.js --dump name.txt                 | is a source
            sweep a.dagsh --dump new.json --junit here/new.json | two outputs
            sweep a.dagsh --dump new.json --junit dangling    | two outputs
            shrink d.json --output new.json --script new.json | two outputs
            shrink d.json --output hard.json                  | is a source
            shrink outer.dagsh --seed 1 --script a.dagsh      | is a source
            load a.dagsh; shrink --seed 1 --script a.dagsh    | is a source
            dump run --seed 1 --output run/deps.json          | is a capture
            dump a.dagsh --seed 1 --output copy.json          | is a capture
            save a.dagsh run/times.json                       | is part of a capture
            save a.dagsh a.dagsh --format dot                 | is a source
            save outer.dagsh a.dagsh                          | is a source
            save d.json d.json                                | is a source
            """)
    void anOutputThatWouldDestroySomethingIsRefused(String commands, String cause) throws IOException {
        Map<Path, String> before = contents();

        assertThat(run(commands).refusal()).contains(cause);

        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "save a.dagsh here/a.dagsh",
                "save bare bare --format dagsh",
                "load a.dagsh; task B; save a.dagsh",
                "save run run/deps.json",
                "dump a.dagsh --seed 2 --output d.json",
                "sweep a.dagsh --allow task-failed --runs 1 --dump /dev/null --junit /dev/null"
            })
    void whatLosesNothingIsAllowed(String commands) throws IOException {
        run(commands).ok();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"sweep --runs 3 --dump", "sweep --runs 3 --junit", "dispatch --dump", "shrink --seed 0 --output"
            })
    void aFullDiskCostsTheFileAndNotTheResult(String command) throws IOException {
        assumeTrue(Files.exists(Path.of("/dev/full")));

        Shell.Finished finished = run(SCENE + command + " /dev/full --json");

        assertThat(finished.out()).contains("task-failed").hasLineCount(1);
        assertThat(finished.refusal()).contains("/dev/full: cannot write it");
    }

    @ParameterizedTest
    @ValueSource(strings = {"edit B --blocks 1", "set runtime hbg", "set --workers 4", "load /dev/null"})
    void aCommandThatHappensToChangeNothingIsStillOneStepOfUndo(String idle) throws IOException {
        assertThat(run("task A; task B; " + idle + "; set; edges; undo; show").ok())
                .contains("2 tasks");
    }

    @Test
    void eachWriterSaysWhatItCannotKeep() {
        String scene = """
                set("workers", 2);
                tensor("X", { shape: [1], data: 1 });
                scope(() => task("A", { syncStart: true, kernel() { assert(false); } }));
                task("B", { syncStart: true });
                """;

        assertThat(Shell.js(scene + "save('-', { format: 'dagsh' })").err())
                .contains("cannot hold JavaScript kernels (A); the data of tensors (X)");
        assertThat(Shell.js(scene + "save('-', { format: 'deps' })").err())
                .contains("--sync-start (A and 1 more)", "scopes", "settings (workers)");
        assertThat(Shell.js(scene + "shrink({ seed: 0 })").err()).contains("JavaScript kernels", "may not fail");
        assertThat(Shell.commands("task A --on mix; task B --after A; save - --format deps; save - --format dagsh")
                        .err())
                .isEmpty();
    }

    @Test
    void aNameWithSpacesAroundItIsReadTheSameEverywhere() {
        String script = Shell.js("""
                task("x "); task("x"); task("y");
                task("z", { after: ["x ", "x, y"] });
                edit("y", { after: "x " });
                trace({ seed: 0, task: "x , y" });
                save("-", { format: "dagsh" });""").ok();

        assertThat(Shell.commands(script + "show --json").ok())
                .contains("\"after\":[\"x \",\"x\",\"y\"]", "\"after\":[\"x \"]");
    }

    private Shell.Finished run(String commands) throws IOException {
        Path script = Files.writeString(folder.resolve("commands.dagsh"), commands);
        try {
            return Shell.run("run", script.toString());
        } finally {
            Files.delete(script);
        }
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new HashMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, Files.readString(file));
            }
        }
        return contents;
    }
}
