package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Choice;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a path of the search into a schedule, by putting back the quiet steps. Each actor takes as few as it can, and
 * as late. So it never goes round an idle pass, after which a run would have it asleep.
 */
final class Route {
    /** A way to a position, whose last step comes after {@code time} changes. The empty way has nothing before it. */
    private record Way(@Nullable Way before, int choice, int time, int length) {}

    private final Moves moves;
    /** For each actor, the shortest way from its last change to each position. */
    private final List<Map<Position, Way>> ways = new ArrayList<>();
    /** The quiet steps before each change, and after the last. */
    private final List<IntList> quietSteps = new ArrayList<>();

    private final IntList changers = new IntArrayList();

    private Route(Moves moves) {
        this.moves = moves;
        moves.rewind();
        for (Position start : moves.atlas.starts) {
            ways.add(only(start));
        }
    }

    /** The choices that lead to the end of the path and on to those positions. It leaves the cells as they are there. */
    static IntList along(List<Move> path, List<Position> ends, Moves moves) {
        Route route = new Route(moves);
        route.spread();
        for (Move move : path) {
            if (!move.isQuiet()) {
                route.change(move);
            }
        }
        ends.forEach(route::goTo);
        return route.schedule();
    }

    private static Map<Position, Way> only(Position position) {
        Map<Position, Way> ways = new LinkedHashMap<>();
        ways.put(position, new Way(null, 0, -1, 0));
        return ways;
    }

    private void change(Move move) {
        goTo(move.from);
        changers.add(move.choice());
        move.changes.make(moves.cells);
        ways.set(move.from.actor, only(move.to));
        spread();
    }

    private void spread() {
        int time = quietSteps.size();
        quietSteps.add(new IntArrayList());
        for (Map<Position, Way> known : ways) {
            List<Position> nearestFirst = new ArrayList<>(known.keySet());
            nearestFirst.sort(Comparator.comparingInt(position -> wayTo(position).length));
            for (Position position : nearestFirst) {
                extend(known, position, time);
            }
        }
    }

    private void extend(Map<Position, Way> known, Position from, int time) {
        Deque<Position> open = new ArrayDeque<>(from.hasLeft ? List.of() : List.of(from));
        for (int steps = 0; !open.isEmpty() && steps < QuietWalk.WIDEST; steps++) {
            Position at = open.remove();
            Way way = wayTo(at);
            for (Move move : moves.from(at)) {
                if (move.isQuiet() && gains(known.get(move.to), way.length + 1, time)) {
                    known.put(move.to, new Way(way, move.choice(), time, way.length + 1));
                    open.add(move.to);
                }
            }
        }
    }

    private static boolean gains(@Nullable Way old, int length, int time) {
        return old == null || length < old.length || (length == old.length && old.time != time);
    }

    private Way wayTo(Position position) {
        Way way = ways.get(position.actor).get(position);
        if (way == null) {
            throw new IllegalStateException("the search came to a position that no steps lead to");
        }
        return way;
    }

    private void goTo(Position position) {
        for (Way way = wayTo(position); way.before != null; way = way.before) {
            quietSteps.get(way.time).add(0, way.choice);
        }
    }

    /** An actor's steps are next to each other already. Those of the last to make a change go first. */
    private IntList schedule() {
        IntList schedule = new IntArrayList();
        for (int time = 0; time < quietSteps.size(); time++) {
            int last = time > 0 ? Choice.actor(changers.getInt(time - 1)) : -1;
            int next = time < changers.size() ? Choice.actor(changers.getInt(time)) : -1;
            IntList quiet = quietSteps.get(time);
            quiet.sort((a, b) -> rank(a, last, next) - rank(b, last, next));
            schedule.addAll(quiet);
            if (next >= 0) {
                schedule.add(changers.getInt(time));
            }
        }
        return schedule;
    }

    private static int rank(int choice, int last, int next) {
        int actor = Choice.actor(choice);
        return actor == next ? 2 : actor == last ? 0 : 1;
    }
}
