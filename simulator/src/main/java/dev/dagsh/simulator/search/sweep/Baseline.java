package dev.dagsh.simulator.search.sweep;

import dev.dagsh.runtime.settings.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An earlier result, against which each row of a sweep is judged. Each of its rows pairs with one row at most. */
public final class Baseline {
    /** How often chance alone may make some row of a whole sweep worse by its rate; and as often, by a kind of fault. */
    private static final double FALSE_ALARMS = 0.01;

    public enum Change {
        WORSE,
        BETTER,
        SAME,
        NEW
    }

    /** How a row compares, and with what; that is null for a new row. */
    public record Pairing(Change change, @Nullable SweepResult before) {}

    private final List<SweepRow.Counted> unpaired = new ArrayList<>();

    /** A scene that was broken then is new now. */
    public Baseline(List<SweepRow> rows) {
        for (SweepRow row : rows) {
            if (row instanceof SweepRow.Counted counted) {
                unpaired.add(counted);
            }
        }
    }

    /**
     * Pairs a row by its source and the values of the varied settings.
     *
     * @param rows how many the sweep has, among which the chance of a false alarm is shared out
     */
    public Pairing judge(SweepRow.Counted row, Collection<Setting> varied, int rows) {
        SweepResult now = row.counts();
        List<SweepRow.Counted> candidates = unpaired.stream()
                .filter(old -> Objects.equals(old.source(), row.source()) || pairsUnnamed(old, row, rows))
                .filter(old -> values(old, varied).equals(values(row, varied)))
                .toList();
        if (candidates.isEmpty()) {
            return new Pairing(Change.NEW, null);
        }
        SweepRow.Counted paired = candidates.stream()
                .filter(old -> isUnchanged(old.counts(), now))
                .findFirst()
                .orElse(candidates.get(0));
        unpaired.remove(paired);
        return new Pairing(change(paired.counts(), now, FALSE_ALARMS / rows), paired.counts());
    }

    /** The sources of the rows that nothing has been paired with. */
    public List<String> unpairedSources() {
        return unpaired.stream()
                .map(SweepRow::source)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** A result that stands alone names no source, and neither do the rows of the first release. */
    private boolean pairsUnnamed(SweepRow.Counted old, SweepRow.Counted row, int rows) {
        boolean unnamed = old.source() == null || row.source() == null;
        return unnamed
                && ((rows == 1 && unpaired.size() == 1)
                        || old.counts()
                                .subject()
                                .graphHash()
                                .equals(row.counts().subject().graphHash()));
    }

    private static List<Object> values(SweepRow.Counted row, Collection<Setting> varied) {
        SweepResult.Subject subject = row.counts().subject();
        return varied.stream()
                .<Object>map(setting -> setting == Setting.ALLOW
                        ? subject.allow()
                        : subject.settings().text(setting))
                .toList();
    }

    private static Change change(SweepResult before, SweepResult now, double chance) {
        if (hasNewKind(before, now, chance) || isHigher(now.failures(), now, before.failures(), before, chance)) {
            return Change.WORSE;
        }
        return isHigher(before.failures(), before, now.failures(), now, chance) ? Change.BETTER : Change.SAME;
    }

    /** A scene that failed before, and has not changed, may show a rare kind on one night and not on the next. */
    private static boolean hasNewKind(SweepResult before, SweepResult now, double chance) {
        boolean mayBeChance = before.failures() > 0 && isUnchanged(before, now);
        return now.faults().entrySet().stream()
                .filter(kind -> !before.faults().containsKey(kind.getKey()))
                .anyMatch(kind -> !mayBeChance
                        || isHigher(
                                kind.getValue().runs(),
                                now,
                                0,
                                before,
                                chance / now.faults().size()));
    }

    private static boolean isHigher(long failures, SweepResult of, long others, SweepResult ofOthers, double chance) {
        return ExactTest.chanceOfSoMany(failures, of.runs(), others, ofOthers.runs()) <= chance;
    }

    private static boolean isUnchanged(SweepResult before, SweepResult now) {
        return before.subject().graphHash().equals(now.subject().graphHash())
                && before.subject().allow().equals(now.subject().allow())
                && before.subject()
                        .settings()
                        .texts()
                        .equals(now.subject().settings().texts());
    }
}
