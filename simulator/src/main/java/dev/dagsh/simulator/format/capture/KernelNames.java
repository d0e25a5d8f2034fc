package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of a capture's kernels, from the {@code name_map*.json} beside it. */
record KernelNames(Map<String, String> byId) {
    static final KernelNames NONE = new KernelNames(Map.of());

    /** Reads the newest name map in a folder. Of two that are equally new, the later name wins. */
    static KernelNames in(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(KernelNames::isNameMap)
                    .map(Path::toFile)
                    .max(Comparator.comparingLong(File::lastModified).thenComparing(File::getName))
                    .map(newest -> JsonReader.read(newest.toPath(), json -> read(json.value())))
                    .orElse(NONE);
        } catch (IOException e) {
            throw new BadInputException(folder + ": cannot list it: " + TextFiles.reason(e), e);
        } catch (UncheckedIOException e) {
            throw new BadInputException(folder + ": cannot list it", e);
        }
    }

    private static boolean isNameMap(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return name.startsWith("name_map") && name.endsWith(".json") && Files.isRegularFile(file);
    }

    private static KernelNames read(JsonValue nameMap) {
        Map<String, String> byId = new HashMap<>();
        for (JsonValue name : nameMap.get("callable_id_to_name").fields()) {
            if (!name.isNull()) {
                byId.put(name.key().strip(), name.asString());
            }
        }
        return new KernelNames(byId);
    }

    /** The name of a task's kernel, or {@code A+B} for several; null if the map has none of them. */
    @Nullable
    String of(List<Integer> kernelIds) {
        if (kernelIds.stream().noneMatch(id -> id >= 0 && byId.containsKey(id.toString()))) {
            return null;
        }
        return kernelIds.stream()
                .filter(id -> id >= 0)
                .map(id -> byId.getOrDefault(id.toString(), "kernel" + id))
                .distinct()
                .collect(Collectors.joining("+"))
                .intern();
    }
}
