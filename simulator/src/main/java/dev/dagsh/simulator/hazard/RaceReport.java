package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.hazard.RaceScan.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The races of a graph, counted and grouped. Each pair of tasks counts once. */
public final class RaceReport {
    /** The most groups of one concern. Pairs that would start another are only counted. */
    public static final int MAX_GROUPS = 10_000;

    /** Naming an undecided pair spends the overlap test's budget again. */
    private static final int MOST_UNDECIDED_NAMED = 10;

    /** The pairs of one kind between two {@linkplain Task#family families} of tasks on one buffer. */
    public record Group(Concern concern, long pairs, Race example) {}

    private record Key(String earlierFamily, String laterFamily, Tensor tensor, Race.Kind kind) {}

    private static final class Tally {
        final Map<Key, Group> groups = new LinkedHashMap<>();
        long pairs;
    }

    private final List<Task> tasks;
    private final Ancestry ancestry;
    private final Map<Concern, Tally> tallies = new EnumMap<>(Concern.class);
    private final List<Race> undecided = new ArrayList<>();
    private long undecidedPairs;

    RaceReport(List<Task> tasks, Ancestry ancestry) {
        this.tasks = tasks;
        this.ancestry = ancestry;
    }

    public long pairs(Concern concern) {
        return tally(concern).pairs;
    }

    /** The largest first. */
    public List<Group> groups(Concern concern) {
        return tally(concern).groups.values().stream()
                .sorted(Comparator.comparingLong(Group::pairs).reversed())
                .toList();
    }

    /** The unordered pairs whose overlap could not be decided, and that are not known to race as gravely elsewhere. */
    public long undecidedPairs() {
        return undecidedPairs;
    }

    /** The first few of those. */
    public List<Race> undecided() {
        return List.copyOf(undecided);
    }

    void add(Finding finding) {
        long count = finding.earlier().getLongCardinality();
        if (!finding.certain()) {
            undecidedPairs += count;
            if (undecided.size() < MOST_UNDECIDED_NAMED) {
                undecided.add(example(finding));
            }
            return;
        }
        Use earlier = finding.earlierUse();
        Use later = finding.laterUse();
        Race.Kind kind = Race.Kind.of(earlier.tag().writes(), later.tag().writes());
        Key key = new Key(
                earlier.family(), later.family(), finding.access().view().tensor(), kind);
        Tally tally = tally(finding.concern());
        tally.pairs += count;
        Group group = tally.groups.get(key);
        if (group != null) {
            tally.groups.put(key, new Group(group.concern(), group.pairs() + count, group.example()));
        } else if (tally.groups.size() < MAX_GROUPS) {
            tally.groups.put(key, new Group(finding.concern(), count, example(finding)));
        }
    }

    /** Counts a hazard that the scan of the tasks' arguments cannot see. */
    void add(Race race) {
        if (!race.certain()) {
            undecidedPairs++;
            undecided.add(race);
            return;
        }
        Tally tally = tally(Concern.HAZARD);
        tally.pairs++;
        Key key = new Key(race.earlier().task().family(), race.later().task().family(), race.tensor(), race.kind());
        if (tally.groups.size() < MAX_GROUPS || tally.groups.containsKey(key)) {
            tally.groups.merge(
                    key,
                    new Group(Concern.HAZARD, 1, race),
                    (old, one) -> new Group(old.concern(), old.pairs() + 1, old.example()));
        }
    }

    private Tally tally(Concern concern) {
        return tallies.computeIfAbsent(concern, first -> new Tally());
    }

    /** The race with the newest of the earlier tasks. */
    private Race example(Finding finding) {
        Task earlier =
                tasks.get(finding.earlier().stream().map(ancestry::task).max().orElseThrow());
        Argument second = finding.access();
        List<Argument> candidates = earlier.arguments().stream()
                .filter(first -> first.tag() == finding.earlierUse().tag()
                        && first.view().tensor().equals(second.view().tensor()))
                .toList();
        ExactOverlap overlap = new ExactOverlap();
        ExactOverlap.Answer wanted = finding.certain() ? ExactOverlap.Answer.SHARED : ExactOverlap.Answer.UNDECIDED;
        Argument first = candidates.stream()
                .filter(each -> candidates.size() == 1 || overlap.between(second.view(), each.view()) == wanted)
                .findFirst()
                .orElse(candidates.get(0));
        return new Race(
                new Access(earlier, first.tag(), first.view()),
                new Access(tasks.get(finding.later()), second.tag(), second.view()),
                finding.certain());
    }
}
