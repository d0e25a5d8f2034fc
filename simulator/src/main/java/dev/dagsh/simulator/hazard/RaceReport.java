package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Promises;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.hazard.BufferHistory.Use;
import dev.dagsh.simulator.hazard.RaceScan.Finding;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All the races of a graph. A pair is a <em>hazard</em> if both tasks trusted inference to order them. Otherwise the
 * user took charge, and it is <em>unchecked</em>: kernels often touch less than they declare.
 *
 * @param groups hazards first, and then the largest first. Each pair is in one group, unless there were too many
 */
public record RaceReport(int tasks, long hazardPairs, long uncheckedPairs, List<Group> groups) {
    /** The most groups of hazards, and of unchecked pairs. Pairs that would start another are only counted. */
    public static final int MAX_GROUPS = 10_000;

    /** The pairs of one kind between two {@linkplain Task#family families} of tasks on one buffer. */
    public record Group(boolean hazard, long pairs, Race example) {}

    /** Refuses a capture that does not record its views. */
    public static RaceReport of(Promises promises) {
        RaceScan scan = new RaceScan(promises);
        List<Task> tasks = promises.graph().tasks();
        Tally hazards = new Tally(scan, tasks);
        Tally unchecked = new Tally(scan, tasks);
        scan.run(finding -> (finding.hazard() ? hazards : unchecked).add(finding));
        List<Group> groups = List.of(hazards, unchecked).stream()
                .flatMap(tally -> tally.groups.values().stream()
                        .sorted(Comparator.comparingLong(Group::pairs).reversed()))
                .toList();
        return new RaceReport(tasks.size(), hazards.pairs, unchecked.pairs, groups);
    }

    private static final class Tally {
        private record Key(String earlierFamily, String laterFamily, Tensor tensor, Race.Kind kind) {}

        private final RaceScan scan;
        private final List<Task> tasks;
        private final Map<Key, Group> groups = new LinkedHashMap<>();
        private long pairs;

        Tally(RaceScan scan, List<Task> tasks) {
            this.scan = scan;
            this.tasks = tasks;
        }

        void add(Finding finding) {
            Use earlier = finding.earlierUse();
            Use later = finding.laterUse();
            long count = finding.earlier().getLongCardinality();
            pairs += count;
            Race.Kind kind = Race.Kind.of(earlier.writes(), later.writes());
            Key key = new Key(earlier.family(), later.family(), later.view().tensor(), kind);
            Group group = groups.get(key);
            if (group != null) {
                groups.put(key, new Group(group.hazard(), group.pairs() + count, group.example()));
            } else if (groups.size() < MAX_GROUPS) {
                groups.put(key, new Group(finding.hazard(), count, example(finding)));
            }
        }

        private Race example(Finding finding) {
            Use use = finding.earlierUse();
            Task earlier =
                    tasks.get(finding.earlier().stream().map(scan::task).max().orElseThrow());
            Argument first = earlier.arguments().stream()
                    .filter(each -> Access.counts(each) && each.tag().writes() == use.writes())
                    .filter(each -> each.view().equals(use.view()))
                    .findFirst()
                    .orElseThrow();
            Argument second = finding.access();
            return new Race(
                    new Access(earlier, first.tag(), first.view()),
                    new Access(tasks.get(finding.later()), second.tag(), second.view()));
        }
    }
}
