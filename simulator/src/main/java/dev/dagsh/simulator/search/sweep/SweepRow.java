package dev.dagsh.simulator.search.sweep;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sweep's result as it is stored, alone or as one row of several.
 */
public sealed interface SweepRow {
    /** The scene's file without its folder. Null for a result that stands alone, and for a scene in no file. */
    @Nullable
    String source();

    /**
     * A scene that ran.
     *
     * @param shards null unless it is of {@code --shard}
     * @param unknownSettings those of a newer dagsh, which can only be compared as text
     */
    record Counted(
            @Nullable String source,
            SweepResult counts,
            @Nullable Shards shards,
            Map<String, String> unknownSettings) implements SweepRow {
        /** All its settings, by key. */
        public Map<String, String> settings() {
            Map<String, String> all =
                    new LinkedHashMap<>(counts.subject().settings().texts());
            all.putAll(unknownSettings);
            return all;
        }
    }

    /** A scene that could not be loaded or run. */
    record Broken(@Nullable String source, String error) implements SweepRow {}
}
