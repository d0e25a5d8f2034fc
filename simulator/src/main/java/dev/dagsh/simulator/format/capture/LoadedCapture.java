package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@code deps.json} that has been read.
 *
 * @param runtime the runtime that wrote it, if it or its timing says
 * @param chip the settings that give the chip its measured size; empty without timing
 * @param file where it lies; null if it came from a stream
 * @param warnings what was wrong, but did not stand in the way
 */
public record LoadedCapture(
        Graph graph,
        @Nullable RuntimeKind runtime,
        Map<Setting, String> chip,
        @Nullable Path file,
        List<String> warnings) {

    /** Reads a {@code deps.json}, or the one in a folder, with the kernel names and timing that lie beside it. */
    public static LoadedCapture read(Path fileOrFolder) {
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
        KernelNames names = KernelNames.NONE;
        try {
            if (file != null && Files.isRegularFile(file)) {
                names = KernelNames.in(Objects.requireNonNullElse(file.getParent(), Path.of(".")));
            }
        } catch (BadInputException e) {
            warnings.add("kernels go unnamed: " + e.getMessage());
        }
        if (deps.version > DepsFile.NEWEST_VERSION) {
            warnings.add(name + ": version " + deps.version
                    + " is newer than any that dagsh knows; it was read as version " + DepsFile.NEWEST_VERSION);
        }
        RuntimeKind runtime = null;
        try {
            runtime = deps.runtime == null ? null : RuntimeKind.named(deps.runtime);
        } catch (BadInputException e) {
            warnings.add(
                    name + ": dagsh has no model of its runtime '" + deps.runtime + "'; choose one with --runtime");
        }
        MeasuredRun run = MeasuredRun.beside(file, CaptureAssembly.assemble(deps, name, names), warnings::add);
        return new LoadedCapture(
                run.graph(), deps.runtime == null ? run.runtime() : runtime, run.chip(), file, List.copyOf(warnings));
    }

    /** The settings with what the capture says of them. */
    public Settings applyTo(Settings settings) {
        Settings applied = runtime == null ? settings : settings.with(Setting.RUNTIME, Spelling.of(runtime));
        for (Map.Entry<Setting, String> size : chip.entrySet()) {
            applied = applied.with(size.getKey(), size.getValue());
        }
        return applied;
    }
}
