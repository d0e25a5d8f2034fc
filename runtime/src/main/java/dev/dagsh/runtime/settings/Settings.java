package dev.dagsh.runtime.settings;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.timing.Cost;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A value for every {@link Setting}. Immutable. */
public final class Settings {
    public static final Settings DEFAULT = new Settings(new EnumMap<>(Setting.class));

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

    public int window() {
        return count(Setting.WINDOW);
    }

    public long heapBytes() {
        return Quantities.bytes(text(Setting.HEAP));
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

    public boolean recyclesMemory() {
        return text(Setting.MEMORY).equals("recycled");
    }

    /** The byte that fills pooled memory, unless it is recycled. */
    public int fillByte() {
        String memory = text(Setting.MEMORY);
        return memory.startsWith("0x") ? Integer.decode(memory) : 0;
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
