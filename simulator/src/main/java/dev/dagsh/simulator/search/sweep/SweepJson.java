package dev.dagsh.simulator.search.sweep;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.format.files.JsonValue;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The stored form of a sweep's result, which {@code sweep --json} prints and {@code merge} reads. */
public final class SweepJson {
    private static final int VERSION = 1;

    /** Decimal, because JDKs differ in how they print a double. */
    private static final MathContext RATE_DIGITS = new MathContext(6);

    /** Those of the first release, which every result has. Any other may be newer than the result, and then is at its default. */
    private static final Set<Setting> ALWAYS_STORED = Set.of(
            Setting.RUNTIME,
            Setting.EARLY_DISPATCH,
            Setting.CLUSTERS,
            Setting.SCHEDULERS,
            Setting.WORKERS,
            Setting.WINDOW,
            Setting.HEAP,
            Setting.EARLY_QUEUE,
            Setting.DEFECT,
            Setting.MEMORY,
            Setting.SANITIZE,
            Setting.HAZARDS,
            Setting.STRATEGY,
            Setting.MAX_STEPS);

    private SweepJson() {}

    /** The keys in order, with numbers, text, lists and maps as their values. */
    public static Map<String, @Nullable Object> fields(SweepRow row) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        if (row.source() != null) {
            fields.put("source", row.source());
        }
        if (row instanceof SweepRow.Broken broken) {
            fields.put("error", broken.error());
        } else {
            addCounts(fields, (SweepRow.Counted) row);
        }
        return fields;
    }

    private static void addCounts(Map<String, @Nullable Object> fields, SweepRow.Counted row) {
        SweepResult result = row.counts();
        SweepResult.Subject subject = result.subject();
        Interval rate = result.rateInterval();
        Count inconclusive = result.inconclusive();
        fields.put("runs", result.runs());
        fields.put("failures", result.failures());
        fields.put("inconclusive", inconclusive.runs());
        fields.put("faults", byKind(result, Count::runs));
        fields.put("firstFailingSeed", result.firstFailingSeed());
        fields.put("firstSeeds", byKind(result, Count::firstSeed));
        fields.put("rateInterval", List.of(rounded(rate.low()), rounded(rate.high())));
        fields.put("firstInconclusiveSeed", inconclusive.runs() == 0 ? null : inconclusive.firstSeed());
        fields.put("allow", subject.allow().stream().sorted().map(Spelling::of).toList());
        fields.put("allowed", result.allowed());
        fields.put("version", VERSION);
        fields.put("seeds", pairs(result.seeds()));
        fields.put("settings", row.settings());
        fields.put("graphHash", subject.graphHash());
        Shards shards = row.shards();
        // All the shards together give the very bytes of the whole sweep.
        if (shards != null && !shards.missing().isEmpty()) {
            fields.put("shardCount", shards.of());
            fields.put("shards", pairs(shards.held()));
        }
    }

    private static List<List<Long>> pairs(List<SeedRange> ranges) {
        return ranges.stream()
                .map(range -> List.of(range.first(), range.last()))
                .toList();
    }

    /** A result that has no rows counts as one. */
    public static List<SweepRow> readRows(JsonValue json) {
        List<SweepRow> rows = json.get("rows", JsonValue::elements, List.of(json)).stream()
                .map(SweepJson::readRow)
                .toList();
        if (rows.isEmpty()) {
            throw new BadInputException("the result has no rows");
        }
        return rows;
    }

    private static SweepRow readRow(JsonValue json) {
        String source = json.find("source", JsonValue::asString);
        if (json.has("error")) {
            return new SweepRow.Broken(source, json.get("error").asString());
        }
        Map<String, String> unknownSettings = new LinkedHashMap<>();
        return new SweepRow.Counted(
                source, counts(json, unknownSettings), json.has("shards") ? shards(json) : null, unknownSettings);
    }

    /** Refuses a result whose figures do not agree with one another. Unknown keys are passed over. */
    private static SweepResult counts(JsonValue json, Map<String, String> unknownSettings) {
        if (!json.has("runs") || !json.has("version")) {
            throw new BadInputException("this is not a sweep's result, which sweep --json prints");
        }
        long version = json.get("version").asLong();
        if (version != VERSION) {
            throw new BadInputException(
                    "the result has version " + version + ", and this dagsh reads " + VERSION + "; upgrade dagsh");
        }
        SweepResult.Subject subject = new SweepResult.Subject(
                json.get("graphHash").asString(),
                settings(json.get("settings"), unknownSettings),
                Set.copyOf(json.get("allow").asList(name -> kind(name.asString()))));
        List<SeedRange> seeds = ranges(json.get("seeds"));
        Map<FaultKind, Count> faults = new EnumMap<>(FaultKind.class);
        for (JsonValue runs : json.get("faults").fields()) {
            faults.put(kind(runs.key()), count(runs, json.get("firstSeeds").get(runs.key()), seeds));
        }
        Count inconclusive = json.get("inconclusive").asLong() == 0
                ? Count.NONE
                : count(json.get("inconclusive"), json.get("firstInconclusiveSeed"), seeds);
        SweepResult result = new SweepResult(
                subject, seeds, faults, inconclusive, json.get("allowed").asLong());
        checkTotals(result, json);
        return result;
    }

    private static Settings settings(JsonValue json, Map<String, String> unknown) {
        Settings settings = Settings.DEFAULT;
        for (JsonValue field : json.fields()) {
            Setting setting = Spelling.find(field.key(), Setting.values());
            if (setting == null) {
                unknown.put(field.key(), field.asString());
            } else {
                settings = settings.with(setting, field.asString());
            }
        }
        for (Setting setting : Setting.values()) {
            require(settings.isSet(setting) || !ALWAYS_STORED.contains(setting), "its settings lack " + setting.key());
        }
        return settings;
    }

    private static Shards shards(JsonValue json) {
        long of = json.get("shardCount").asLong();
        List<SeedRange> held = ranges(json.get("shards"));
        require(
                of < Long.MAX_VALUE && held.stream().allMatch(range -> range.first() > 0 && range.last() <= of),
                "its shards are not among those of shardCount");
        return new Shards(of, held);
    }

    private static List<SeedRange> ranges(JsonValue json) {
        List<SeedRange> seeds = new ArrayList<>();
        long lowest = 0;
        for (JsonValue range : json.elements()) {
            long[] ends = range.asLongs();
            require(
                    ends.length == 2 && lowest <= ends[0] && ends[0] <= ends[1] && ends[1] < Long.MAX_VALUE,
                    json.key() + " must be pairs of a first and a last, in rising order");
            lowest = ends[1] + 1;
            seeds.add(new SeedRange(ends[0], lowest));
        }
        return seeds;
    }

    private static Count count(JsonValue runs, JsonValue firstSeed, List<SeedRange> seeds) {
        Count count = new Count(runs.asLong(), firstSeed.asLong());
        require(count.runs() > 0, "the count of " + runs.key() + " is " + count.runs());
        require(
                seeds.stream().anyMatch(range -> range.contains(count.firstSeed())),
                "seed " + count.firstSeed() + " is not among its seeds");
        return count;
    }

    private static void checkTotals(SweepResult result, JsonValue json) {
        require(json.get("runs").asLong() == result.runs(), "runs is not the number of its seeds");
        List<Long> parts =
                new ArrayList<>(List.of(result.allowed(), result.inconclusive().runs()));
        result.faults().values().forEach(count -> parts.add(count.runs()));
        long left = result.runs();
        for (long part : parts) {
            require(part >= 0 && part <= left, "its counts do not fit in its runs");
            left -= part;
        }
        require(json.get("failures").asLong() == result.failures(), "failures is not the sum of its faults");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new BadInputException("the result is damaged: " + otherwise);
        }
    }

    private static FaultKind kind(String name) {
        return Spelling.choose("fault kind", name, FaultKind.values());
    }

    private static Map<String, Long> byKind(SweepResult result, Function<Count, Long> figure) {
        Map<String, Long> figures = new LinkedHashMap<>();
        result.faults().forEach((kind, count) -> figures.put(Spelling.of(kind), figure.apply(count)));
        return figures;
    }

    private static BigDecimal rounded(double rate) {
        return new BigDecimal(rate, RATE_DIGITS).stripTrailingZeros();
    }
}
