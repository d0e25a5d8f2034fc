package dev.dagsh.shell.command.run;

import dev.dagsh.shell.definition.Parameter;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.session.FileKind;
import dev.dagsh.shell.session.Output;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.format.files.WholeFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --dump} option of {@code sweep}: a file for the first failure, or a folder with one for each failing row. */
final class SweepDumps {
    @Option(
            names = "--dump",
            paramLabel = "FILE|FOLDER",
            description =
                    "Write the dump of the first failure to this file, or that of each failing row into this folder.")
    @Nullable
    String given;

    private final Set<String> names = new HashSet<>();
    private @Nullable Output file;
    private @Nullable Path folder;

    /** Refuses what may not be written, before the long work. A new name is a folder's if it ends in /, or a folder is swept. */
    void check(Call call, boolean sweepsFolder) {
        if (given == null) {
            return;
        }
        Path path = Parameter.path(given, call.session().folder());
        boolean meansFolder = given.endsWith("/")
                || (sweepsFolder && !given.toLowerCase(Locale.ROOT).endsWith(".json"));
        if (Files.isDirectory(path) || (meansFolder && !Files.exists(path))) {
            WholeFile.requireWritableFolder(path);
            folder = path;
        } else {
            file = call.output(path, FileKind.OTHER);
        }
    }

    /** Takes the first failure of a row. */
    void keep(Call call, SweepScene scene, LastRun failure) {
        if (file != null) {
            file.writeBesideResult(failure::writeDump);
            file = null;
        } else if (folder != null) {
            String name = scene.fileStem();
            for (int twin = 2; !names.add(name); twin++) {
                name = scene.fileStem() + "." + twin;
            }
            call.writeBesideResult(folder.resolve(name + ".dump.json"), failure::writeDump);
        }
    }
}
