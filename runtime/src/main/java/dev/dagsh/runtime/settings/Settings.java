package dev.dagsh.runtime.settings;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.protocol.MemoryModel;
import dev.dagsh.runtime.timing.Cost;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A value for every {@link Setting}. Immutable. */
public final class Settings {
    public static final Settings DEFAULT = new Settings(new EnumMap<>(Setting.class));

    /** How many rings tmr has. */
    public static final int RINGS = 4;

    public enum EarlyDispatch {
        ON,
        OFF,
        ALL
    }

    enum Switch {
        ON,
        OFF
    }

    public enum Sanitize {
        OFF,
        MEMORY
    }

    public enum Hazards {
        WARN,
        IGNORE,
        FAIL
    }

    public enum StrategyKind {
        PORTFOLIO,
        RANDOM,
        PCT,
        POS,
        STALL,
        JITTER
    }

    private final Map<Setting, String> chosen;
    private final RuntimeKind runtime;
    private final EarlyDispatch earlyDispatch;
    private final Set<Defect> defects;

    private Settings(Map<Setting, String> chosen) {
        this.chosen = chosen;
        runtime = constant(Setting.RUNTIME, RuntimeKind.class);
        earlyDispatch = constant(Setting.EARLY_DISPATCH, EarlyDispatch.class);
        defects = Collections.unmodifiableSet(Setting.defects(text(Setting.DEFECT)));
    }

    /** These settings with one changed. A value that the setting does not take is bad input. */
    public Settings with(Setting setting, String value) {
        Map<Setting, String> changed = new EnumMap<>(Setting.class);
        changed.putAll(chosen);
        changed.put(setting, setting.canonical(value));
        return new Settings(changed);
    }

    /** The value as {@link #with} reads it. */
    public String text(Setting setting) {
        return chosen.getOrDefault(setting, setting.initial());
    }

    /**
     * The value of every setting that bears on a run, by key, as results and dumps store them. Defaults are among them,
     * so that a later change of one does not change what was stored. {@code allow} only judges runs, and is not.
     */
    public Map<String, String> texts() {
        return texts(setting -> setting != Setting.ALLOW);
    }

    /** By key, the values that differ from those of the base. */
    public Map<String, String> changedFrom(Settings base) {
        return texts(setting -> !text(setting).equals(base.text(setting)));
    }

    /** The options that turn the base into these. */
    public List<String> asOptions(Settings base) {
        List<String> words = new ArrayList<>();
        changedFrom(base).forEach((key, text) -> words.addAll(List.of("--" + key, text)));
        return words;
    }

    /** The changes from the base for people to read, as {@code clusters 4, memory recycled}. */
    public String inWords(Settings base) {
        return changedFrom(base).entrySet().stream()
                .map(change -> change.getKey() + " " + change.getValue())
                .collect(Collectors.joining(", "));
    }

    private Map<String, String> texts(Predicate<Setting> wanted) {
        Map<String, String> texts = new LinkedHashMap<>();
        Arrays.stream(Setting.values()).filter(wanted).forEach(setting -> texts.put(setting.key(), text(setting)));
        return texts;
    }

    /** These settings with one as it is in the others. */
    public Settings withThatOf(Setting setting, Settings others) {
        return with(setting, others.text(setting));
    }

    /** Whether someone gave it a value, even the one that it had. */
    public boolean isSet(Setting setting) {
        return chosen.containsKey(setting);
    }

    public RuntimeKind runtime() {
        return runtime;
    }

    public EarlyDispatch earlyDispatch() {
        return earlyDispatch;
    }

    public boolean pendingSlots() {
        return constant(Setting.PENDING_SLOTS, Switch.class) == Switch.ON;
    }

    /** The entries of the cost table that have been given a time, in nanoseconds. */
    public Map<Cost, Long> costs() {
        Map<Cost, Long> costs = new EnumMap<>(Cost.class);
        chosen.forEach((setting, text) -> {
            if (setting.cost() != null && !isAuto(setting)) {
                costs.put(setting.cost(), Quantities.nanos(text));
            }
        });
        return costs;
    }

    public int ranks() {
        return count(Setting.RANKS);
    }

    public int clusters() {
        return count(Setting.CLUSTERS);
    }

    /** At most one for each cluster. */
    public int schedulers() {
        return Math.min(count(Setting.SCHEDULERS), clusters());
    }

    public int workers() {
        return count(Setting.WORKERS);
    }

    public int window(int ring) {
        return Integer.parseInt(ofRing(Setting.WINDOW, ring));
    }

    public long heapBytes(int ring) {
        return Quantities.bytes(ofRing(Setting.HEAP, ring));
    }

    /** Empty if a run sets it no limit. */
    public OptionalInt depPool(int ring) {
        return isAuto(Setting.DEP_POOL)
                ? OptionalInt.empty()
                : OptionalInt.of(Integer.parseInt(ofRing(Setting.DEP_POOL, ring)));
    }

    /** Empty if a run sets it no limit. */
    public OptionalInt hbgWindow() {
        return isAuto(Setting.HBG_WINDOW) ? OptionalInt.empty() : OptionalInt.of(count(Setting.HBG_WINDOW));
    }

    private String ofRing(Setting setting, int ring) {
        String[] sizes = text(setting).split(",", -1);
        return sizes[sizes.length == 1 ? 0 : ring];
    }

    public int earlyQueue() {
        if (isAuto(Setting.EARLY_QUEUE)) {
            return runtime == RuntimeKind.TMR ? 256 : 64;
        }
        return count(Setting.EARLY_QUEUE);
    }

    /** The defects that were named, whether or not this runtime has them. */
    public Set<Defect> defects() {
        return defects;
    }

    /** Whether the defect was named, and this runtime has it. */
    public boolean has(Defect defect) {
        return defects.contains(defect) && defect.runtimes().contains(runtime);
    }

    /** The kinds of fault that a search counts as ok. */
    public Set<FaultKind> allow() {
        return Setting.faultKinds(text(Setting.ALLOW));
    }

    public boolean recyclesMemory() {
        return text(Setting.MEMORY).equals("recycled");
    }

    /** The byte that fills pooled memory, unless it is recycled. */
    public int fillByte() {
        String memory = text(Setting.MEMORY);
        return memory.startsWith("0x") ? Integer.decode(memory) : 0;
    }

    /** Empty if a protocol should have its script's own. */
    public Optional<MemoryModel> memoryModel() {
        return isAuto(Setting.MEMORY_MODEL)
                ? Optional.empty()
                : Optional.of(constant(Setting.MEMORY_MODEL, MemoryModel.class));
    }

    public Sanitize sanitize() {
        return constant(Setting.SANITIZE, Sanitize.class);
    }

    public Hazards hazards() {
        return constant(Setting.HAZARDS, Hazards.class);
    }

    public StrategyKind strategy() {
        return constant(Setting.STRATEGY, StrategyKind.class);
    }

    /** Empty when the limit should follow from the graph. */
    public OptionalLong maxSteps() {
        return isAuto(Setting.MAX_STEPS)
                ? OptionalLong.empty()
                : OptionalLong.of(Long.parseLong(text(Setting.MAX_STEPS)));
    }

    private boolean isAuto(Setting setting) {
        return text(setting).equals(Setting.AUTO);
    }

    private int count(Setting setting) {
        return Integer.parseInt(text(setting));
    }

    private <E extends Enum<E>> E constant(Setting setting, Class<E> type) {
        return Enum.valueOf(type, text(setting).toUpperCase(Locale.ROOT));
    }

    /** Equal values, whether they were set or are the initial ones. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Settings that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return Arrays.stream(Setting.values())
                .map(setting -> setting.key() + "=" + text(setting))
                .collect(Collectors.joining(" "));
    }
}
