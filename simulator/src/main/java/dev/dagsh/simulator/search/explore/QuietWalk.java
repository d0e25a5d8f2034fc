package dev.dagsh.simulator.search.explore;

import it.unimi.dsi.fastutil.ints.IntArrayList;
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

    final List<Position> reached = new ArrayList<>();
    /** The steps that are not quiet. */
    final List<Move> loud = new ArrayList<>();
    /** In the order of first use. */
    final IntArrayList reads = new IntArrayList();

    @Nullable
    Position resting;

    @Nullable
    Position spinning;
    /** Whether this or any earlier walk gave up. */
    boolean wasCutShort;

    private final Moves moves;
    /** The quiet steps, each as the place in {@link #reached} that it leaves and then the one that it comes to. */
    private final IntArrayList quiet = new IntArrayList();
    /** By place: whether its step may be loud, or was not followed; and whether it ends in sleep. */
    private final BitSet acts = new BitSet();

    private final BitSet sleeps = new BitSet();
    // Each walk has a number, which marks the cells and positions that it meets. So nothing needs clearing.
    private final long[] cellMarks;
    private long walk;
    /** How many more positions the widest choice on the way accounts for. */
    private long widths;

    QuietWalk(Moves moves, int cells) {
        this.moves = moves;
        cellMarks = new long[cells];
    }

    void from(Spread spread) {
        reached.clear();
        loud.clear();
        reads.clear();
        quiet.clear();
        acts.clear();
        sleeps.clear();
        walk++;
        for (Position origin : spread.positions) {
            int first = reached.size();
            widths = 0;
            placeOf(origin);
            for (int place = first; place < reached.size(); place++) {
                follow(reached.get(place), place - first >= LONGEST_RUN + widths);
            }
        }
        findIdle();
    }

    private int placeOf(Position position) {
        if (position.mark != walk) {
            position.mark = walk;
            position.place = reached.size();
            reached.add(position);
        }
        return position.place;
    }

    private void follow(Position at, boolean isTooFar) {
        if (at.hasLeft) {
            sleeps.set(at.place);
            return;
        }
        List<Move> outcomes = moves.from(at);
        widths = Math.max(widths, 16L * (outcomes.size() - 1));
        for (Move move : outcomes) {
            noteReads(move);
            if (!move.isQuiet()) {
                loud.add(move);
                acts.set(at.place);
            } else if (isTooFar && move.to.mark != walk) {
                wasCutShort = true;
                acts.set(at.place);
            } else {
                quiet.add(at.place);
                quiet.add(placeOf(move.to));
                sleeps.set(at.place, move.sleeps);
            }
        }
    }

    private void noteReads(Move move) {
        for (int address : move.reads) {
            if (cellMarks[address] != walk) {
                cellMarks[address] = walk;
                reads.add(address);
            }
        }
    }

    /** An actor is idle where no choice leads to a loud step. It rests if it sleeps there, and spins if it never can. */
    private void findIdle() {
        resting = null;
        spinning = null;
        spreadBack(acts);
        for (int place = sleeps.nextSetBit(0); place >= 0 && resting == null; place = sleeps.nextSetBit(place + 1)) {
            resting = acts.get(place) ? null : reached.get(place);
        }
        spreadBack(sleeps);
        sleeps.or(acts);
        if (sleeps.nextClearBit(0) < reached.size()) {
            spinning = reached.get(sleeps.nextClearBit(0));
        }
    }

    /** Adds each place that quiet steps lead from to one of these. */
    private void spreadBack(BitSet places) {
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int i = quiet.size() - 2; i >= 0; i -= 2) {
                if (places.get(quiet.getInt(i + 1)) && !places.get(quiet.getInt(i))) {
                    places.set(quiet.getInt(i));
                    grew = true;
                }
            }
        }
    }
}
