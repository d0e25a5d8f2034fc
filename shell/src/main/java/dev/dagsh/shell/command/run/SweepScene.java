package dev.dagsh.shell.command.run;

import dev.dagsh.shell.command.common.Vary;
import dev.dagsh.shell.definition.Parameter;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.session.Failures;
import dev.dagsh.simulator.format.capture.CaptureFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one row of a sweep runs.
 *
 * @param source its file's name without the folder; null if it is in no file
 * @param title as the user gave it, or as its folder lists it
 * @param error why it could not be loaded, if so; its variant's call is then the command's own
 */
record SweepScene(
        @Nullable String source,
        String title,
        Vary.Variant variant,
        @Nullable String error) {
    private static final Pattern SCRIPT_NAME = Pattern.compile("(?is)[^.].*\\.(dagsh|m?js)");

    /** A source as a command can open it, and what to call it. */
    private record Operand(String path, String title) {}

    /** Whether the sources are several, or a folder of scripts. Each then has a row, and a bad one costs only that. */
    static boolean areMany(Call call) {
        return call.sources().size() > 1 || call.sources().stream().anyMatch(source -> isFolderOfScripts(call, source));
    }

    /** Loads every source. */
    static List<SweepScene> open(Call call, Vary vary, boolean many) {
        if (call.sources().isEmpty()) {
            return of(null, "workspace", vary.variants(call));
        }
        List<Vary.Variant> unloaded = vary.variants(call); // A bad --vary is no scene's fault.
        List<SweepScene> scenes = new ArrayList<>();
        for (Operand operand : call.sources().stream()
                .flatMap(source -> operands(call, source))
                .toList()) {
            String name = nameOf(call, operand.path);
            try {
                scenes.addAll(of(name, operand.title, vary.variants(call.open(operand.path))));
            } catch (RuntimeException | VirtualMachineError failure) {
                if (!many) {
                    throw failure;
                }
                List<Row.Cell> blank = unloaded.get(0).label().stream()
                        .map(cell -> new Row.Cell(cell.heading(), "-"))
                        .toList();
                String error = Failures.inOneLine(failure)
                        .replace(pathOf(call, operand.path).toString(), operand.title);
                scenes.add(new SweepScene(name, operand.title, new Vary.Variant(blank, call), error));
            }
        }
        return scenes;
    }

    /** The variant, led by the source's cell. */
    Vary.Variant withSource() {
        return new Vary.Variant(
                Stream.concat(Stream.of(new Row.Cell("source", title)), variant.label().stream())
                        .toList(),
                variant.call());
    }

    /** A name for the row: {@code a.dagsh clusters=4}. */
    String name() {
        return error != null ? title : title + varied(" ");
    }

    /** The start of the name of a file for this row. */
    String fileStem() {
        return (Objects.requireNonNullElse(source, "workspace") + varied(".")).replace('/', '_');
    }

    private String varied(String separator) {
        return variant.label().stream()
                .map(cell -> separator + cell.heading() + "=" + cell.value())
                .collect(Collectors.joining());
    }

    private static List<SweepScene> of(@Nullable String source, String title, List<Vary.Variant> variants) {
        return variants.stream()
                .map(variant -> new SweepScene(source, title, variant, null))
                .toList();
    }

    private static Stream<Operand> operands(Call call, String source) {
        if (!isFolderOfScripts(call, source)) {
            return Stream.of(new Operand(source, source));
        }
        String folder = source.endsWith("/") ? source : source + "/";
        return scriptsIn(pathOf(call, source)).stream()
                .map(name -> new Operand(folder + name, call.sources().size() > 1 ? folder + name : name));
    }

    private static boolean isFolderOfScripts(Call call, String source) {
        Path folder = pathOf(call, source);
        return !scriptsIn(folder).isEmpty() && !CaptureFolder.holdsCapture(folder);
    }

    /** By name. None if it is no folder. */
    private static List<String> scriptsIn(Path folder) {
        String[] names =
                Objects.requireNonNullElse(folder.toAbsolutePath().toFile().list(), new String[0]);
        return Arrays.stream(names)
                .filter(name -> SCRIPT_NAME.matcher(name).matches() && !Files.isDirectory(folder.resolve(name)))
                .sorted()
                .toList();
    }

    private static @Nullable String nameOf(Call call, String operand) {
        return operand.equals("-")
                ? null
                : String.valueOf(
                        pathOf(call, operand).toAbsolutePath().normalize().getFileName());
    }

    private static Path pathOf(Call call, String operand) {
        return Parameter.path(operand, call.session().folder());
    }
}
