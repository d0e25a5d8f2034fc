package dev.dagsh.runtime.capacity;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** What a ring has a size for, which users can set. */
public enum Resource {
    WINDOW("ring_task_window"),
    HEAP("ring_heap"),
    DEP_POOL("ring_dep_pool");

    /** The real runtime's hbg window and dependency pool, unless they are set. */
    private static final int REAL_DEFAULT = 16_384;

    private final String field;

    Resource(String field) {
        this.field = field;
    }

    /** Its field in the real runtime's {@code runtime_env}. */
    public String field() {
        return field;
    }

    public Setting setting(RuntimeKind runtime) {
        return switch (this) {
            case WINDOW -> runtime == RuntimeKind.HBG ? Setting.HBG_WINDOW : Setting.WINDOW;
            case HEAP -> Setting.HEAP;
            case DEP_POOL -> Setting.DEP_POOL;
        };
    }

    /** The size that the real runtime would have under these settings. */
    public long size(Settings settings, int ring) {
        return switch (this) {
            case WINDOW ->
                settings.runtime() == RuntimeKind.HBG
                        ? settings.hbgWindow().orElse(REAL_DEFAULT)
                        : settings.window(ring);
            case HEAP -> settings.heapBytes(ring);
            case DEP_POOL -> settings.depPool(ring).orElse(REAL_DEFAULT);
        };
    }

    public String spell(long size) {
        return this == HEAP ? Quantities.size(size) : Long.toString(size);
    }

    /** A size for each ring, as its setting takes them. */
    public String value(long... sizes) {
        LongStream shown =
                LongStream.of(sizes).distinct().count() == 1 ? LongStream.of(sizes[0]) : LongStream.of(sizes);
        return shown.mapToObj(this::spell).collect(Collectors.joining(","));
    }

    /** Such as {@code --window 4,8,4,8}. */
    public String option(RuntimeKind runtime, long... sizes) {
        return "--" + setting(runtime).key() + " " + value(sizes);
    }
}
