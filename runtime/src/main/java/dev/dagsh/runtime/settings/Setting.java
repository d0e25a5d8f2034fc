package dev.dagsh.runtime.settings;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.protocol.MemoryModel;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.Timing;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every setting: {@code set NAME VALUE} in a script, {@code --NAME VALUE} on a command. */
public enum Setting implements Spelling.Irregular {
    RUNTIME("hbg", "Which runtime to model: hbg, tmr or host."),
    EARLY_DISPATCH("on", "Stage consumers early: on (after --early-resolve producers), off or all."),
    PENDING_SLOTS("on", "A core takes its next block while it runs one; off is one slot a core."),
    RANKS("1", "Chips that each run the graph, and share only counters."),
    CLUSTERS("24", "Clusters on the chip, each one AIC and two AIV cores."),
    SCHEDULERS("3", "Scheduler threads on the chip; lowered to the number of clusters."),
    WORKERS("4", "Workers of the host runtime."),
    WINDOW("16384", "Task slots in each ring of tmr: one size, or four with commas."),
    HEAP("256MiB", "Heap bytes in each ring of tmr: one size, or four with commas."),
    DEP_POOL("auto", "Entries in each ring's dependency pool on tmr; auto has no limit in a run."),
    HBG_WINDOW("auto", "Task slots of hbg, for the whole graph; auto has no limit in a run."),
    EARLY_QUEUE("auto", "Entries in each early queue; auto is 256 on tmr and 64 on hbg."),
    DEFECT("none", "Historical bugs to switch on, with commas between them."),
    MEMORY("fresh", "What pooled memory holds at the start: fresh, recycled or a fill byte such as 0xAA."),
    MEMORY_MODEL("auto", "For a protocol: sc, tso, pso or c11; auto is the one that its script names."),
    SANITIZE("off", "With memory, reading a cell that this run never wrote is a fault."),
    HAZARDS("warn", "The graph's own races: warn, ignore, or fail when one happens in a run."),
    STRATEGY("portfolio", "Who steps next: portfolio, random, pct, pos, stall or jitter."),
    MAX_STEPS("auto", "Steps before a run is tested for livelock; auto grows with the graph."),
    ALLOW("none", "Kinds of fault that sweep and explore count as ok. The option adds to them."),
    COST_SUBMIT(Cost.SUBMIT, "A submit, in place of the recorded ones."),
    COST_DISPATCH(Cost.DISPATCH, "Giving a block to a core."),
    COST_FIRST_DISPATCH(Cost.FIRST_DISPATCH, "The same for the first core of a pass."),
    COST_FURTHER_DISPATCH(Cost.FURTHER_DISPATCH, "The same for each further one."),
    COST_LAUNCH(Cost.LAUNCH, "From a token to the start, on an idle core."),
    COST_FIRST_LAUNCH(Cost.FIRST_LAUNCH, "The same for a core's first block."),
    COST_WARM_LAUNCH(Cost.WARM_LAUNCH, "The same for its later blocks."),
    COST_TURNAROUND(Cost.TURNAROUND, "From a block's end to the start of the pending one."),
    COST_DOORBELL(Cost.DOORBELL, "From a doorbell to the start."),
    COST_NOTICE(Cost.NOTICE, "Until an idle thread sees a change."),
    COST_COLLECT(Cost.COLLECT, "Collecting a block from a core."),
    COST_FIRST_COLLECT(Cost.FIRST_COLLECT, "The same for the first core of a pass."),
    COST_FURTHER_COLLECT(Cost.FURTHER_COLLECT, "The same for each further one."),
    COST_RELEASE(Cost.RELEASE, "Releasing a consumer."),
    COST_RING(Cost.RING, "Ringing a doorbell."),
    COST_RESOLVE(Cost.RESOLVE, "Completing a dummy, or on hbg any task."),
    COST_COLD_DISPATCH(Cost.COLD_DISPATCH, "What the run's first dispatch takes more."),
    COST_COLD_COLLECT(Cost.COLD_COLLECT, "What the run's first collect takes more.");

    public static final int MOST_RANKS = 64;

    static final String AUTO = "auto";
    private static final int MOST_CLUSTERS = 128;
    private static final int MOST_WORKERS = 1024;
    private static final int MOST_SLOTS = 1 << 30;

    private final String initial;
    private final String description;
    private final @Nullable Cost cost;

    Setting(String initial, String description) {
        this.initial = initial;
        this.description = description;
        this.cost = null;
    }

    /** An entry of the cost table. Under auto it is a capture's own, or else the default. */
    Setting(Cost cost, String description) {
        this.initial = AUTO;
        this.description = description;
        this.cost = cost;
    }

    public static Setting named(String name) {
        return Spelling.choose("setting", name, values());
    }

    public String key() {
        return Spelling.of(this);
    }

    @Override
    public String spelling() {
        return cost == null ? name().toLowerCase(Locale.ROOT).replace('_', '-') : "cost." + Spelling.of(cost);
    }

    /** The entry of the cost table that it sets, if any. */
    public @Nullable Cost cost() {
        return cost;
    }

    public String description() {
        return description;
    }

    /** The value that holds until another is set. */
    public String initial() {
        return initial;
    }

    /** Whether it takes several words, with commas between them. */
    public boolean isList() {
        return this == DEFECT || this == ALLOW;
    }

    /** The words that it takes, for completion. Numbers are not listed. */
    public List<String> choices() {
        return switch (this) {
            case RUNTIME -> Spelling.all(RuntimeKind.values());
            case EARLY_DISPATCH -> Spelling.all(Settings.EarlyDispatch.values());
            case DEFECT -> noneOr(Defect.values());
            case ALLOW -> noneOr(FaultKind.values());
            case MEMORY -> List.of("fresh", "recycled", "0xAA");
            case MEMORY_MODEL ->
                Stream.concat(Stream.of(AUTO), Spelling.all(MemoryModel.values()).stream())
                        .toList();
            case SANITIZE -> Spelling.all(Settings.Sanitize.values());
            case HAZARDS -> Spelling.all(Settings.Hazards.values());
            case STRATEGY -> Spelling.all(Settings.StrategyKind.values());
            case PENDING_SLOTS -> Spelling.all(Settings.Switch.values());
            default -> initial.equals(AUTO) ? List.of(AUTO) : List.of();
        };
    }

    /** Checks a value, and gives the one spelling that all its spellings share. */
    String canonical(String text) {
        return switch (this) {
            case RUNTIME -> Spelling.of(RuntimeKind.named(text));
            case EARLY_DISPATCH -> oneOf(text, Settings.EarlyDispatch.values());
            case CLUSTERS, SCHEDULERS -> count(text, 1, MOST_CLUSTERS);
            case RANKS -> count(text, 1, MOST_RANKS);
            case WORKERS -> count(text, 1, MOST_WORKERS);
            case WINDOW -> byRing(text, size -> count(size, 2, MOST_SLOTS));
            case HEAP -> byRing(text, Setting::heap);
            case DEP_POOL -> isWord(text, AUTO) ? AUTO : byRing(text, size -> count(size, 4, Integer.MAX_VALUE));
            case EARLY_QUEUE, HBG_WINDOW -> isWord(text, AUTO) ? AUTO : count(text, 1, MOST_SLOTS);
            case DEFECT -> list(defects(text));
            case ALLOW -> list(faultKinds(text));
            case MEMORY -> memory(text);
            case MEMORY_MODEL -> isWord(text, AUTO) ? AUTO : oneOf(text, MemoryModel.values());
            case SANITIZE -> oneOf(text, Settings.Sanitize.values());
            case HAZARDS -> oneOf(text, Settings.Hazards.values());
            case STRATEGY -> oneOf(text, Settings.StrategyKind.values());
            case MAX_STEPS -> isWord(text, AUTO) ? AUTO : count(text, 1, Long.MAX_VALUE);
            case PENDING_SLOTS -> oneOf(text, Settings.Switch.values());
            default -> isWord(text, AUTO) ? AUTO : costTime(text);
        };
    }

    /** Four equal sizes are spelled as one. */
    private String byRing(String text, UnaryOperator<String> canonical) {
        String[] given = text.split(",", -1);
        if (given.length != 1 && given.length != Settings.RINGS) {
            throw new BadInputException(key() + " takes one size, or four with commas, one for each ring; '" + text
                    + "' has " + given.length);
        }
        List<String> sizes = Arrays.stream(given).map(canonical).toList();
        return sizes.stream().distinct().count() == 1 ? sizes.get(0) : String.join(",", sizes);
    }

    private static String heap(String text) {
        long bytes = Quantities.bytes(text);
        if (bytes == 0) {
            throw new BadInputException(
                    "heap must be more than 0 bytes, not '" + text + "'; the real runtime takes 1KiB or more");
        }
        return Quantities.size(bytes);
    }

    private String costTime(String text) {
        Objects.requireNonNull(cost, "a setting that is no cost needs a case of its own");
        long nanos = Quantities.nanos(text);
        if (nanos > Timing.LONGEST_NANOS) {
            throw new BadInputException(key() + " can be at most a day, not " + text);
        }
        return Quantities.duration(nanos);
    }

    static Set<Defect> defects(String text) {
        return constants("defect", text, Defect.class);
    }

    static Set<FaultKind> faultKinds(String text) {
        return constants("fault kind", text, FaultKind.class);
    }

    private static <E extends Enum<E>> Set<E> constants(String what, String text, Class<E> type) {
        Set<E> named = EnumSet.noneOf(type);
        for (String name : text.split(",", -1)) {
            if (!isWord(name, "none")) {
                named.add(Spelling.choose(what, name.strip(), type.getEnumConstants()));
            }
        }
        return named;
    }

    private static String list(Set<? extends Enum<?>> named) {
        return named.isEmpty() ? "none" : named.stream().map(Spelling::of).collect(Collectors.joining(","));
    }

    private static List<String> noneOr(Enum<?>[] constants) {
        return Stream.concat(Stream.of("none"), Spelling.all(constants).stream())
                .toList();
    }

    private static String memory(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (word.equals("fresh") || word.equals("recycled")) {
            return word;
        }
        if (word.matches("0x[0-9a-f]{1,2}")) {
            return String.format(Locale.ROOT, "0x%02X", Integer.decode(word));
        }
        throw new BadInputException("memory is fresh, recycled or a fill byte such as 0xAA, not '" + text + "'");
    }

    private <E extends Enum<E>> String oneOf(String text, E[] values) {
        return Spelling.of(Spelling.choose(key() + " value", text, values));
    }

    private String count(String text, long min, long max) {
        return Long.toString(Quantities.integer(key(), text, min, max));
    }

    private static boolean isWord(String text, String word) {
        return text.strip().equalsIgnoreCase(word);
    }
}
