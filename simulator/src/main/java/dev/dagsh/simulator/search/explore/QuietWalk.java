package dev.dagsh.simulator.search.explore;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows one actor's quiet steps from each position of a spread, until a step is not quiet or leads to a position that
 * it has met. Its fields hold what the last walk found; see {@link Reach}.
 */
final class QuietWalk {
    /** Past this many quiet steps in a row, each to a new position, an actor is taken to be counting without end. */
    private static final int LONGEST_RUN = 1_000;
    /** The same for all the positions that one position leads to, when steps have several outcomes. */
    static final int WIDEST = 1 << 17;

    final List<Position> reached = new ArrayList<>();
    final List<Move> steps = new ArrayList<>();
    /** The steps that the spread does not take in. */
    final List<Move> loud = new ArrayList<>();

    final Uses reads;

    @Nullable
    Position resting;

    @Nullable
    Position spinning;

    private final Moves moves;
    private final Spreads spreads;
    /** By a position's id, its place in {@link #reached}. It counts only if that place has the position. */
    private int[] places = new int[64];
    /** The quiet steps, each as the place that it leaves and then the one that it comes to. */
    private final IntArrayList quiet = new IntArrayList();
    /** The places with a step that is loud, or was not followed. */
    private final BitSet acts = new BitSet();

    private final BitSet sleeps = new BitSet();

    QuietWalk(Moves moves, Spreads spreads) {
        this.moves = moves;
        this.spreads = spreads;
        reads = new Uses(moves.cells.length);
    }

    void from(Spread spread) {
        reached.clear();
        steps.clear();
        loud.clear();
        reads.begin();
        quiet.clear();
        acts.clear();
        sleeps.clear();
        for (Position origin : spread.positions) {
            int first = reached.size();
            placeOf(origin);
            for (int place = first, distance = 0; place < reached.size(); distance++) {
                for (int end = reached.size(); place < end; place++) {
                    follow(place, distance >= LONGEST_RUN || reached.size() - first >= WIDEST);
                }
            }
        }
        findIdle();
    }

    private boolean hasMet(Position position) {
        return position.id < places.length
                && places[position.id] < reached.size()
                && reached.get(places[position.id]).id == position.id;
    }

    private int placeOf(Position position) {
        if (!hasMet(position)) {
            places = IntArrays.grow(places, position.id + 1);
            places[position.id] = reached.size();
            reached.add(position);
        }
        return places[position.id];
    }

    private void follow(int place, boolean isTooFar) {
        Position at = reached.get(place);
        if (at.hasLeft) {
            sleeps.set(place);
            return;
        }
        Move[] outcomes = moves.from(at);
        spreads.twins.compare(outcomes, moves);
        for (Move move : outcomes) {
            steps.add(move);
            reads.addAll(move.reads);
            spreads.sharing.note(move);
            if (!spreads.takesIn(move)) {
                loud.add(move);
                acts.set(place);
            } else if (isTooFar && !hasMet(move.to)) {
                spreads.wereCutShort = true;
                acts.set(place);
            } else {
                quiet.add(place);
                quiet.add(placeOf(move.to));
                sleeps.set(place, move.sleeps);
            }
        }
    }

    /** An actor is idle where no choice leads to a loud step. It rests if it sleeps there, and spins if it never can. */
    private void findIdle() {
        spreadBack(acts);
        resting = null;
        for (int place = sleeps.nextSetBit(0); place >= 0 && resting == null; place = sleeps.nextSetBit(place + 1)) {
            resting = acts.get(place) ? null : reached.get(place);
        }
        spreadBack(sleeps);
        sleeps.or(acts);
        int endless = sleeps.nextClearBit(0);
        spinning = endless < reached.size() ? reached.get(endless) : null;
    }

    /** Adds each place that quiet steps lead from to one of these. */
    private void spreadBack(BitSet goals) {
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int i = quiet.size() - 2; i >= 0; i -= 2) {
                if (goals.get(quiet.getInt(i + 1)) && !goals.get(quiet.getInt(i))) {
                    goals.set(quiet.getInt(i));
                    grew = true;
                }
            }
        }
    }
}
