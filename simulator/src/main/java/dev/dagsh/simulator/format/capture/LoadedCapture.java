package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code deps.json} that has been read.
 *
 * @param settings the initial ones, and set over them what the files say: the runtime, the chip of a timed run, and
 *     the sizes of its rings
 * @param file where it lies; null if it came from a stream
 * @param warnings what was wrong, but did not stand in the way
 */
public record LoadedCapture(
        Graph graph, Settings settings, @Nullable Path file, List<String> warnings) {

    /** Reads a {@code deps.json}, or the one in a folder, with the kernel names, timing and scopes that lie beside it.
     * A folder of ranks is one scene. */
    public static LoadedCapture read(Path fileOrFolder) {
        LoadedCapture ranks = Files.isDirectory(fileOrFolder) || RankFolders.namesCapture(fileOrFolder)
                ? RankFolders.read(fileOrFolder)
                : null;
        if (ranks != null) {
            return ranks;
        }
        Path file = Files.isDirectory(fileOrFolder) ? CaptureFolder.find(fileOrFolder) : fileOrFolder;
        return read(TextFiles.open(file), file.toString(), file);
    }

    /** Reads the text of a {@code deps.json}. {@code name} stands for it in messages. */
    public static LoadedCapture read(Reader text, String name, @Nullable Path file) {
        if (file != null && MeasuredRun.isTimingFile(file)) {
            throw new BadInputException(
                    name + " holds timing, not a graph; name the deps.json beside it, or the folder");
        }
        DepsFile deps = JsonReader.read(text, name, DepsFile::read);
        List<String> warnings = new ArrayList<>();
        CaptureFolder folder = CaptureFolder.NONE;
        KernelNames names = KernelNames.NONE;
        try {
            folder = CaptureFolder.holding(file);
            names = KernelNames.in(folder);
        } catch (BadInputException e) {
            warnings.add("kernels go unnamed: " + e.getMessage());
        }
        if (deps.version > DepsFile.NEWEST_VERSION) {
            warnings.add(name + ": version " + deps.version
                    + " is newer than any that dagsh knows; it was read as version " + DepsFile.NEWEST_VERSION);
        }
        Graph untimed = CaptureAssembly.assemble(deps, name, names);
        boolean isTmr = RuntimeClue.of(deps, MeasuredRun.untimed(untimed)).runtime() == RuntimeKind.TMR;
        MeasuredRun run = MeasuredRun.in(folder, untimed, isTmr, warnings::add);
        RuntimeClue clue = RuntimeClue.of(deps, run);
        if (clue.unknownName() != null) {
            warnings.add(name + ": dagsh has no model of its runtime '" + clue.unknownName()
                    + "'; choose one with --runtime");
        }
        Settings settings = clue.applyTo(Settings.DEFAULT);
        for (Map.Entry<Setting, String> ofChip : run.chip().entrySet()) {
            settings = settings.with(ofChip.getKey(), ofChip.getValue());
        }
        RecordedScopes scoped = RecordedScopes.in(folder, run.graph(), settings);
        return new LoadedCapture(
                scoped.graph().asLoaded(scoped.settings(), clue.guess()),
                scoped.settings(),
                file,
                List.copyOf(warnings));
    }

    /** The runtime that wrote it, if its files say or show which. */
    public @Nullable RuntimeKind runtime() {
        return settings.isSet(Setting.RUNTIME) ? settings.runtime() : null;
    }

    /** The settings with what the capture says of them. */
    public Settings applyTo(Settings others) {
        Settings applied = others;
        for (Setting setting : Setting.values()) {
            applied = settings.isSet(setting) ? applied.with(setting, settings.text(setting)) : applied;
        }
        return applied;
    }
}
