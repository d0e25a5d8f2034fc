package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.capacity.Resource;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.ScopeStats;
import dev.dagsh.runtime.graph.ScopeStats.State;
import dev.dagsh.runtime.graph.ScopeStats.Stretch;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import dev.dagsh.simulator.format.files.TextFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code scope_stats.jsonl}: a line of sizes, and then a line as each scope begins and ends. Between two lines of
 * a ring, the ids and bytes that it gave out belong to its innermost open scope.
 */
final class ScopeStatsFile {
    static final String NAME = "scope_stats.jsonl";

    private static final int FIRST_VERSION = 6;
    private static final long MOST_IDS = 4_000_000;

    /** A scope of the captured program. */
    static final class Scope {
        final @Nullable Scope parent;
        final int depth;
        final int ring;
        final String site;
        private long endId;

        Scope(@Nullable Scope parent, int depth, int ring, String site) {
            this.parent = parent;
            this.depth = depth;
            this.ring = ring;
            this.site = site;
        }
    }

    private record Owned(Scope scope, long first, long end, long bytes) {}

    /** Where a ring's window and heap stood at its last line. */
    private record Heads(long id, long heap) {}

    private final TreeMap<Long, Owned> byFirstId = new TreeMap<>();
    private final @Nullable Heads[] heads = new Heads[Settings.RINGS];
    private final Map<Resource, long[]> sizes = new EnumMap<>(Resource.class);
    private @Nullable State state;
    private String problem = "";
    private @Nullable Scope open;
    private long ids;

    private ScopeStatsFile() {}

    /** Refuses a file that is damaged, or that is not of the run that had these task ids. */
    static ScopeStatsFile read(Path file, long[] taskIds) {
        ScopeStatsFile stats = new ScopeStatsFile();
        JsonReader.readAll(TextFiles.open(file), file.toString(), line -> stats.take(line.value()));
        try {
            stats.finish(taskIds);
        } catch (BadInputException e) {
            throw e.at(file.toString());
        }
        return stats;
    }

    private ScopeStatsFile take(JsonValue line) {
        if (state == null) {
            readHeader(line);
        } else if (state != State.UNUSABLE) {
            readScopeLine(line);
        }
        return this;
    }

    private void readHeader(JsonValue header) {
        int version = header.get("version").asInt();
        long dropped = header.get("dropped", ScopeStatsFile::count, 0L);
        if (version < FIRST_VERSION) {
            set(
                    State.UNUSABLE,
                    "its scope statistics are of version " + version + ", and dagsh reads " + FIRST_VERSION);
        } else if (dropped > 0) {
            set(State.UNUSABLE, "the runtime dropped " + dropped + " of the lines of its scope statistics");
        } else if (header.get("fatal", JsonValue::asBoolean, false)) {
            set(State.CUT_SHORT, "the run failed before its end");
        } else {
            set(State.WHOLE, "");
        }
        readSizes(header, "task_window_max", Resource.WINDOW);
        readSizes(header, "heap_max", Resource.HEAP);
        readSizes(header, "dep_pool_max", Resource.DEP_POOL);
    }

    private void set(State found, String why) {
        state = found;
        problem = why;
    }

    private void readSizes(JsonValue header, String key, Resource resource) {
        if (header.has(key)) {
            sizes.put(resource, header.get(key).asLongs());
        }
    }

    private void readScopeLine(JsonValue line) {
        String phase = line.get("phase").asString().strip().toLowerCase(Locale.ROOT);
        int depth = (int) Math.min(count(line.get("depth")), Integer.MAX_VALUE);
        long ring = count(line.get("ring"));
        if (ring >= Settings.RINGS) {
            throw new BadInputException("there is no ring " + ring);
        }
        advance((int) ring, new Heads(count(line.get("task_window_end")), count(line.get("heap_end"))));
        switch (phase) {
            case "begin" -> begin(depth, (int) ring, line.get("site", JsonValue::asString, ""));
            case "end" -> end(depth, (int) ring);
            default -> throw new BadInputException("\"phase\" is begin or end, not '" + phase + "'");
        }
    }

    /** The root's own two lines may be absent. */
    private void begin(int depth, int ring, String site) {
        if (open == null ? depth > 1 : depth != open.depth + 1) {
            throw new BadInputException(
                    "a scope of depth " + depth + " begins inside one of depth " + (open == null ? 0 : open.depth));
        }
        if (depth > GraphBuilder.MAX_SCOPE_DEPTH) {
            throw new BadInputException("scopes are past the limit of " + GraphBuilder.MAX_SCOPE_DEPTH + " levels");
        }
        open = new Scope(open, depth, ring, site);
    }

    private void end(int depth, int ring) {
        if (open == null || open.depth != depth || open.ring != ring) {
            throw new BadInputException(
                    "a scope of depth " + depth + " and ring " + ring + " ends, but is not the one that is open");
        }
        open.endId = idOf(ring, Objects.requireNonNull(heads[ring]).id);
        open = open.parent;
    }

    private void advance(int ring, Heads now) {
        Heads before = Objects.requireNonNullElse(heads[ring], now);
        heads[ring] = now;
        if (now.id < before.id || now.heap < before.heap) {
            throw new BadInputException("a head of ring " + ring + " goes back, and heads never do");
        }
        ids += now.id - before.id;
        if (now.id >= 1L << Integer.SIZE || ids > MOST_IDS) {
            throw new BadInputException("the scopes have more than the limit of 4,000,000 tasks");
        }
        Scope owner = open;
        while (owner != null && owner.ring != ring) {
            owner = owner.parent;
        }
        if (owner != null && now.id > before.id) {
            long bytes = wraps(ring, before.heap, now.heap) ? Stretch.UNKNOWN : now.heap - before.heap;
            byFirstId.put(idOf(ring, before.id), new Owned(owner, idOf(ring, before.id), idOf(ring, now.id), bytes));
        }
    }

    /** A wrap skips some bytes, which then count as if they had been allocated. */
    private boolean wraps(int ring, long from, long to) {
        long[] heaps = sizes.getOrDefault(Resource.HEAP, new long[0]);
        long heap = ring < heaps.length && heaps[ring] > 0 ? heaps[ring] : Settings.DEFAULT.heapBytes(ring);
        return to - from > heap - from % heap;
    }

    private void finish(long[] taskIds) {
        if (open != null && state == State.WHOLE) {
            throw new BadInputException("it ends inside a scope of depth " + open.depth + "; it may have been cut off");
        }
        while (open != null) {
            int ring = open.ring;
            long last = Objects.requireNonNull(heads[ring]).id;
            long head = Arrays.stream(taskIds)
                    .filter(id -> id >>> Integer.SIZE == ring)
                    .map(id -> id - idOf(ring, 0) + 1)
                    .reduce(last, Math::max);
            // What the last tasks allocated is on no line, and so is as unknown as after a wrap.
            advance(ring, new Heads(head, Long.MAX_VALUE));
            end(open.depth, ring);
        }
        for (long id : taskIds) {
            if (state == State.WHOLE && Origin.hasRing(id) && scopeOf(id) == null) {
                throw new BadInputException(
                        "no scope has the task " + Origin.nameOf(id) + "; it may be of another run");
            }
        }
    }

    private static long idOf(int ring, long local) {
        return ((long) ring << Integer.SIZE) + local;
    }

    private static long count(JsonValue value) {
        long count = value.asLong();
        if (count < 0) {
            throw new BadInputException("\"" + value.key() + "\" cannot be negative");
        }
        return count;
    }

    /** Null for a task that no line covers, which is then the root's. */
    @Nullable
    Scope scopeOf(long id) {
        Map.Entry<Long, Owned> from = byFirstId.floorEntry(id);
        return from == null || id >= from.getValue().end ? null : from.getValue().scope;
    }

    /** The sizes that the run had, by ring. */
    Map<Resource, long[]> sizes() {
        return sizes;
    }

    ScopeStats stats(boolean inGraph) {
        List<Stretch> stretches = byFirstId.values().stream()
                .map(owned -> new Stretch(owned.first, owned.end, owned.scope.endId, owned.bytes, owned.scope.site))
                .toList();
        return new ScopeStats(Objects.requireNonNull(state), stretches, problem, inGraph);
    }
}
