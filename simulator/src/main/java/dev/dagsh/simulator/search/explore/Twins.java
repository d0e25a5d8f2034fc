package dev.dagsh.simulator.search.explore;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Actors that are interchangeable, and the reduction that follows from it: symmetry. States that differ only in which
 * twin stands where have one fingerprint.
 *
 * <p>No model declares this, so none can get it wrong. At first all actors of one role count as twins. Whenever one of
 * them is seen to take a step, each of the others takes it too, from the matching position and in the same cells. Those
 * that do otherwise part from it, and a pass that had taken them for twins starts over.
 */
final class Twins {
    /** By actor, the actors of its group, ascending. One with no twin is in a group of one. */
    private final int[][] groups;
    /** Each position of a twin, with the matching ones of its group, in the group's order. */
    private final Map<Position, List<Position>> rows = new ConcurrentHashMap<>();

    private final Atlas atlas;
    /** By actor, a label that only those which are still twins share. */
    private final int[] labels;

    private volatile boolean hasParted;

    private Twins(Atlas atlas, int[] labels) {
        this.atlas = atlas;
        this.labels = labels;
        groups = new int[labels.length][];
        IntStream.range(0, labels.length)
                .boxed()
                .collect(Collectors.groupingBy(actor -> labels[actor]))
                .values()
                .forEach(this::addGroup);
    }

    private void addGroup(List<Integer> members) {
        int[] group = members.stream().mapToInt(Integer::intValue).toArray();
        List<Position> row = members.stream().map(atlas.starts::get).toList();
        for (int actor : group) {
            groups[actor] = group;
            labels[actor] = group[0];
            if (group.length > 1) {
                rows.put(atlas.starts.get(actor), row);
            }
        }
    }

    static Twins none(Atlas atlas) {
        return new Twins(atlas, IntStream.range(0, atlas.actors()).toArray());
    }

    static Twins byRole(Atlas atlas) {
        return new Twins(
                atlas,
                atlas.starts.stream()
                        .mapToInt(start -> start.hasLeft ? ~start.actor : atlas.roles[start.actor].ordinal())
                        .toArray());
    }

    /** Whether some have turned out not to be twins. Fingerprints made with this object then prove nothing. */
    boolean hasParted() {
        return hasParted;
    }

    /** The groups, split where they have parted. */
    synchronized Twins remaining() {
        return new Twins(atlas, labels.clone());
    }

    /** Only the groups that have not parted at all. Which part shows first is chance when threads share the work. */
    synchronized Twins unbroken() {
        int[] kept = new int[labels.length];
        Arrays.setAll(kept, actor -> isWhole(groups[actor]) ? labels[actor] : actor);
        return new Twins(atlas, kept);
    }

    private boolean isWhole(int[] group) {
        return Arrays.stream(group).allMatch(actor -> labels[actor] == labels[group[0]]);
    }

    /** The actor and its twins, of 64 actors at most. */
    long maskOf(int actor) {
        return Arrays.stream(groups[actor]).mapToLong(twin -> 1L << twin).sum();
    }

    /** The matching position of the first actor in its group. */
    Position standIn(Position position) {
        List<Position> row = rows.get(position);
        return row == null ? position : row.get(0);
    }

    /** Holds the twins of an actor to the outcomes of one of its steps, in the cells as they are. */
    void compare(Move[] outcomes, Moves moves) {
        int[] group = groups[outcomes[0].from.actor];
        List<Position> row = group.length == 1 || !isWhole(group) ? null : rows.get(outcomes[0].from);
        if (row == null) {
            return;
        }
        List<Move[]> steps = new ArrayList<>(row.size());
        for (Position position : row) {
            steps.add(moves.from(position));
        }
        if (keepAlike(group, (one, other) -> haveSameEffects(steps.get(one), steps.get(other)))) {
            for (int alternative = 0; alternative < outcomes.length; alternative++) {
                List<Position> targets = new ArrayList<>(row.size());
                for (Move[] step : steps) {
                    targets.add(step[alternative].to);
                }
                if (!targets.equals(rows.get(targets.get(0)))) {
                    match(group, targets);
                }
            }
        }
    }

    /** A judge may tell twins apart by where they stand at the end, such as by what they returned. */
    void compareAtEnd(List<Position> positions, Moves moves) {
        for (int actor = 0; actor < groups.length && moves.run.model().judgesEnds(); actor++) {
            int[] group = groups[actor];
            if (group.length > 1 && group[0] == actor) {
                keepAlike(
                        group,
                        (one, other) ->
                                standIn(positions.get(group[one])).equals(standIn(positions.get(group[other]))));
            }
        }
    }

    private static boolean haveSameEffects(Move[] one, Move[] other) {
        for (int i = 0; i < Math.min(one.length, other.length); i++) {
            if (!one[i].hasSameEffect(other[i])) {
                return false;
            }
        }
        return one.length == other.length;
    }

    /** Positions match one to one: either all of these are new, or they are a row already. */
    private synchronized void match(int[] group, List<Position> targets) {
        if (keepAlike(
                group, (one, other) -> Objects.equals(rows.get(targets.get(one)), rows.get(targets.get(other))))) {
            // The first goes in last: a thread that finds it takes the whole row to be there.
            for (int place = targets.size() - 1; place >= 0; place--) {
                rows.putIfAbsent(targets.get(place), targets);
            }
        }
    }

    /** Of two places in a group. */
    private interface Likeness {
        boolean holds(int one, int other);
    }

    /** Splits a group by that likeness. Returns whether it is still whole. */
    private boolean keepAlike(int[] group, Likeness likeness) {
        for (int place = 1; place < group.length; place++) {
            if (!likeness.holds(0, place)) {
                split(group, likeness);
                return false;
            }
        }
        return true;
    }

    private synchronized void split(int[] group, Likeness likeness) {
        if (isWhole(group)) {
            for (int place = 0; place < group.length; place++) {
                int like = 0;
                while (!likeness.holds(like, place)) {
                    like++;
                }
                labels[group[place]] = group[like];
            }
            hasParted = true;
        }
    }
}
