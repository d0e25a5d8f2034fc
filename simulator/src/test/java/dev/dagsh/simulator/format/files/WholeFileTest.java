package dev.dagsh.simulator.format.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailureHalfWaySparesTheOldFileAndLeavesNothingBehind() throws IOException {
        Path file = Files.writeString(folder.resolve("dump.json"), "old");
        assertThatThrownBy(() -> WholeFile.write(file, out -> {
                    out.write("x".repeat(200_000));
                    throw new IOException("No space left on device");
                }))
                .hasMessage(file + ": cannot write it: no space left on device");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("dump.json");
    }

    @Test
    void aLinkStaysALinkAndItsTargetKeepsItsPermissions() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "old");
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("target"));
        WholeFile.write(link, "new");
        assertThat(link).isSymbolicLink();
        assertThat(target).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
                .isEqualTo("rw-------");
    }

    @Test
    void aPlaceThatCannotHoldAFileIsNamed() throws IOException {
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        assertThatThrownBy(() -> WholeFile.write(loop, "x")).hasMessageContaining("loop");
        assertThatThrownBy(() -> WholeFile.write(folder, "x")).hasMessageEndingWith("it is a folder");
        assertThatThrownBy(() -> WholeFile.write(folder.resolve("no/file"), "x"))
                .hasMessageEndingWith("no such file or folder");
    }
}
