package dev.dagsh.simulator.format.capture;

import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The names of a capture's kernels, from the {@code name_map*.json} beside it. */
record KernelNames(Map<String, String> byId) {
    static final KernelNames NONE = new KernelNames(Map.of());

    private static final Pattern FILE_NAME = Pattern.compile("name_map.*\\.json");

    /** Reads the newest name map in a folder. Of two that are equally new, the later name wins. */
    static KernelNames in(CaptureFolder folder) {
        return folder.entries(FILE_NAME).stream()
                .filter(Files::isRegularFile)
                .map(Path::toFile)
                .max(Comparator.comparingLong(File::lastModified).thenComparing(File::getName))
                .map(newest -> JsonReader.read(newest.toPath(), json -> read(json.value())))
                .orElse(NONE);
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
