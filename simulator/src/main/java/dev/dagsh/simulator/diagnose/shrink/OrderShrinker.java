package dev.dagsh.simulator.diagnose.shrink;

import dev.dagsh.simulator.run.replay.NamedStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Cuts a failing run's thread switches, by joining turns. A turn is a stretch of steps by one actor. */
final class OrderShrinker {
    private static final long MOST_EFFORT = 4_000_000;

    private final Failure failure;
    private List<List<NamedStep>> turns;

    OrderShrinker(Failure failure) {
        this.failure = failure;
        turns = turnsOf(failure);
    }

    void cut() {
        attempt(List.of());
        boolean gained;
        do {
            gained = false;
            for (int span = Integer.highestOneBit(turns.size()); span > 2; span /= 2) {
                for (int from = 0; from + 2 < turns.size() && mayGoOn(); from += span / 2) {
                    gained |= attempt(grouped(from, Math.min(from + span, turns.size())));
                }
            }
            for (int turn = turns.size() - 1; turn >= 0 && mayGoOn(); turn = Math.min(turn, turns.size()) - 1) {
                gained |= attempt(postponed(turn)) || attempt(advanced(turn)) || attempt(abandoned(turn));
            }
        } while (gained && mayGoOn());
    }

    /** In this stretch each actor has a single turn. */
    private List<List<NamedStep>> grouped(int from, int to) {
        Map<String, List<NamedStep>> byActor = new LinkedHashMap<>();
        for (int turn = from; turn < to; turn++) {
            byActor.computeIfAbsent(actor(turn), actor -> new ArrayList<>()).addAll(turns.get(turn));
        }
        List<List<NamedStep>> order = new ArrayList<>(turns.subList(0, from));
        order.addAll(byActor.values());
        order.addAll(turns.subList(to, turns.size()));
        return order;
    }

    /** The turn waits for its actor's next, or for the end. */
    private List<List<NamedStep>> postponed(int turn) {
        int next = turn + 1;
        while (next < turns.size() && !actor(next).equals(actor(turn))) {
            next++;
        }
        return moved(turn, next - 1);
    }

    /** The turn follows straight on its actor's last, or comes first. */
    private List<List<NamedStep>> advanced(int turn) {
        int previous = turn - 1;
        while (previous >= 0 && !actor(previous).equals(actor(turn))) {
            previous--;
        }
        return moved(turn, previous + 1);
    }

    /** From this turn on, its actor steps only when nobody else has a move. */
    private List<List<NamedStep>> abandoned(int turn) {
        List<List<NamedStep>> order = new ArrayList<>(turns.subList(0, turn));
        turns.subList(turn, turns.size()).stream()
                .filter(later -> !later.get(0).actor().equals(actor(turn)))
                .forEach(order::add);
        return order;
    }

    private List<List<NamedStep>> moved(int from, int to) {
        List<List<NamedStep>> order = new ArrayList<>(turns);
        order.add(to, order.remove(from));
        return order;
    }

    private boolean attempt(List<List<NamedStep>> order) {
        boolean gained = failure.tryOrder(order.stream().flatMap(List::stream).toList());
        if (gained) {
            turns = turnsOf(failure);
        }
        return gained;
    }

    private boolean mayGoOn() {
        return failure.effort() < MOST_EFFORT;
    }

    private String actor(int turn) {
        return turns.get(turn).get(0).actor();
    }

    private static List<List<NamedStep>> turnsOf(Failure failure) {
        List<NamedStep> moves = failure.take().movesThatMatter();
        List<List<NamedStep>> turns = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= moves.size(); end++) {
            if (end == moves.size()
                    || !moves.get(end).actor().equals(moves.get(start).actor())) {
                turns.add(moves.subList(start, end));
                start = end;
            }
        }
        return turns;
    }
}
