package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Actor;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Which actors use which cells, for {@link Movers}.
 *
 * <p>No model declares any of this, so none can leave out some state. It is guessed from a {@link Survey}, and every
 * step that the search meets is then held to the guess. If the guess is wrong anywhere, some step that even the reduced
 * search meets shows it. The guess is then corrected, and a pass that had relied on it starts over.
 */
final class Sharing {
    static final long EVERYBODY = -1L;

    /** Who may get in the way of a footprint's steps, as one edition of the guess has it. */
    static final class Conflicts {
        /** The actors that may change what the steps read. */
        final long disturbing;
        /** Those, and the actors that may use what the steps change. */
        final long all;

        private final int edition;
        private boolean isReliedOn;

        private Conflicts(long disturbing, long all, int edition) {
            this.disturbing = disturbing;
            this.all = all;
            this.edition = edition;
        }
    }

    /** One cell's users, with a bit for each actor. */
    private static final class Users {
        long readers;
        long talliers;
        long changers;
        /** Those that change it otherwise than by a tally. */
        long storers;
        /** Once it has left its first value, it changes only from values up to this. */
        long mostBefore = Long.MIN_VALUE;
        /** The core that alone changes it, if one does. */
        long onlyCore;
        /** No step of the survey used it, so it is taken for everybody's. */
        boolean isUnknown;

        boolean isReliedOn;
    }

    private enum Phase {
        UNKNOWN,
        GUESSING,
        KNOWN
    }

    private final Atlas atlas;
    private final Users[] cells;
    /** The steps that did not fit the guess, since the last level. */
    private final Set<Move> surprises = ConcurrentHashMap.newKeySet();
    /** By actor: itself and its twins, which count as one here. */
    private final long[] kin;

    private Phase phase;
    private int edition;
    private volatile boolean isGivenUp;

    private Sharing(Atlas atlas, Phase phase) {
        this.atlas = atlas;
        this.phase = phase;
        cells = new Users[phase == Phase.UNKNOWN ? 0 : atlas.cells.length];
        Arrays.setAll(cells, address -> new Users());
        kin = new long[atlas.actors()];
        Arrays.setAll(kin, actor -> 1L << actor);
    }

    /** It knows nothing, so nothing is reduced. */
    static Sharing unknown(Atlas atlas) {
        return new Sharing(atlas, Phase.UNKNOWN);
    }

    /** It believes the steps that it is shown, until {@link #settle}. Past 64 actors it knows nothing. */
    static Sharing toBeGuessed(Atlas atlas) {
        return new Sharing(atlas, atlas.actors() > Long.SIZE ? Phase.UNKNOWN : Phase.GUESSING);
    }

    boolean isKnown() {
        return phase == Phase.KNOWN;
    }

    long kinOf(int actor) {
        return kin[actor];
    }

    /** Ends the guessing. */
    void settle(Twins twins) {
        if (phase == Phase.UNKNOWN) {
            return;
        }
        phase = Phase.KNOWN;
        edition++;
        Arrays.setAll(kin, twins::maskOf);
        for (Users users : cells) {
            users.readers = withKin(users.readers);
            users.changers = withKin(users.changers);
            users.storers = withKin(users.storers);
            users.talliers = withKin(users.talliers);
            users.isUnknown = (users.readers | users.talliers) == 0;
            users.isReliedOn = false;
            boolean isOneCores = Long.bitCount(users.changers) == 1
                    && atlas.roles[Long.numberOfTrailingZeros(users.changers)] == Actor.Role.CORE;
            users.onlyCore = isOneCores ? users.changers : 0;
        }
    }

    /** Goes on guessing, from what is known. */
    void unsettle() {
        phase = Phase.GUESSING;
    }

    private long withKin(long actors) {
        long all = 0;
        for (long rest = actors; rest != 0; rest &= rest - 1) {
            all |= kin[Long.numberOfTrailingZeros(rest)];
        }
        return all;
    }

    void note(Move move) {
        if (phase == Phase.GUESSING) {
            learn(move);
        } else if (phase == Phase.KNOWN && !fits(move, users -> true)) {
            surprises.add(move);
        }
    }

    private void learn(Move move) {
        long actor = kin[move.from.actor];
        for (int address : move.reads) {
            boolean isTally = move.tallies.contains(address);
            cells[address].talliers |= isTally ? actor : 0;
            cells[address].readers |= isTally ? 0 : actor;
        }
        for (int i = 0; i < move.changes.addresses.length; i++) {
            Users users = cells[move.changes.addresses[i]];
            users.changers |= actor;
            users.storers |= move.tallies.contains(move.changes.addresses[i]) ? 0 : actor;
            users.mostBefore = Math.max(users.mostBefore, mostBefore(move, i));
        }
    }

    /** Only a tally is taken to stop at some value. Any other cell that changes twice may change from any. */
    private long mostBefore(Move move, int change) {
        int address = move.changes.addresses[change];
        long before = move.changes.before[change];
        if (before == atlas.cells[address]) {
            return Long.MIN_VALUE;
        }
        return move.tallies.contains(address) ? before : Long.MAX_VALUE;
    }

    /** Whether the move uses as guessed each of the cells that matter. */
    private boolean fits(Move move, Predicate<Users> matters) {
        long actor = 1L << move.from.actor;
        for (int address : move.reads) {
            Users users = cells[address];
            long known = move.tallies.contains(address) ? users.talliers : users.readers;
            if ((known & actor) == 0 && !users.isUnknown && matters.test(users)) {
                return false;
            }
        }
        for (int i = 0; i < move.changes.addresses.length; i++) {
            Users users = cells[move.changes.addresses[i]];
            long known = move.tallies.contains(move.changes.addresses[i]) ? users.changers : users.storers;
            boolean isKnown = (known & actor) != 0 && mostBefore(move, i) <= users.mostBefore;
            if (!isKnown && !users.isUnknown && matters.test(users)) {
                return false;
            }
        }
        return true;
    }

    /** The reduction does not suit this model. */
    void giveUp() {
        isGivenUp = isKnown();
    }

    boolean isGivenUp() {
        return isGivenUp;
    }

    /** Between two levels, corrects the guess. Returns whether the pass so far still stands. */
    boolean review() {
        boolean stands = !isGivenUp;
        if (!surprises.isEmpty()) {
            stands &= surprises.stream().allMatch(move -> fits(move, users -> users.isReliedOn));
            surprises.forEach(this::learn);
            surprises.clear();
            edition++;
        }
        for (int address = 0; address < cells.length && !stands; address++) {
            cells[address].isReliedOn = false;
        }
        return stands;
    }

    /**
     * Whether a step reads a cell that one core alone changes, such as its status. A spread may stop before such a step.
     * The reader is then in the way of that core only, and the others need not move until it comes to look at them.
     * This decides how much is reduced, never what is found.
     */
    boolean isGate(Move move) {
        for (int address : move.reads) {
            if ((cells[address].onlyCore & ~(1L << move.from.actor)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** For a footprint that was found in cells with those values. */
    Conflicts conflictsOf(Footprint footprint, long[] values) {
        Conflicts conflicts = footprint.conflicts;
        if (conflicts == null || conflicts.edition != edition) {
            long disturbing = footprint.isOpen ? EVERYBODY : 0;
            long disturbed = 0;
            for (Move step : footprint.steps) {
                disturbing |= disturbing(step, values);
                disturbed |= disturbed(step);
            }
            conflicts = new Conflicts(disturbing, disturbing | disturbed, edition);
            footprint.conflicts = conflicts;
        }
        return conflicts;
    }

    private long disturbing(Move step, long[] values) {
        long actors = 0;
        for (int address : step.reads) {
            Users users = cells[address];
            boolean isFinal = values[address] != atlas.cells[address] && values[address] > users.mostBefore;
            if (users.isUnknown) {
                return EVERYBODY;
            } else if (step.tallies.contains(address)) {
                actors |= users.storers;
            } else if (!isFinal) {
                actors |= users.changers;
            }
        }
        return actors;
    }

    private long disturbed(Move step) {
        long actors = 0;
        for (int address : step.changes.addresses) {
            actors |= cells[address].readers | (step.tallies.contains(address) ? 0 : cells[address].talliers);
        }
        return actors;
    }

    /** Notes that some actor was left out on the strength of the footprint's conflicts. */
    void relyOn(Footprint footprint, long[] values) {
        Conflicts conflicts = conflictsOf(footprint, values);
        if (!conflicts.isReliedOn) {
            for (Move step : footprint.steps) {
                for (int address : step.reads) {
                    cells[address].isReliedOn = true;
                }
            }
            conflicts.isReliedOn = true;
        }
    }
}
