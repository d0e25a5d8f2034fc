package dev.dagsh.simulator.search.explore;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A search of every schedule from one starting state, on all threads and with every reduction. */
final class BreadthFirst {
    /** After this many wrong guesses that cost a pass, it does without independent writes. */
    private static final int MOST_WRONG_GUESSES = 4;

    private final Team team;
    private final Method method;
    private final Sightings sightings;
    private final LongConsumer scout;

    BreadthFirst(Team team, Method method, Sightings sightings, LongConsumer scout) {
        this.team = team;
        this.method = method;
        this.sightings = sightings;
        this.scout = scout;
    }

    /** Each pass counts its states on from that number. */
    void search(Atlas atlas, long statesBefore) {
        scout.accept(0);
        if (sightings.fault == null && !isClean(atlas, statesBefore, false)) {
            // Threads have numbered the positions in the order that they happened to meet them.
            isClean(new Atlas(team.runOf(0).model(), atlas.start, atlas.budget), statesBefore, true);
        }
    }

    /** Makes passes until one stands. Returns false if that one met a fault, and could not report it. */
    private boolean isClean(Atlas atlas, long statesBefore, boolean keepsTrails) {
        Budget budget = atlas.budget;
        budget.dropTables();
        Survey survey = new Survey(new Moves(atlas, team.runOf(0)), method);
        Sharing sharing = survey.sharing;
        Twins twins = survey.twins;
        for (int passes = 1; ; passes++) {
            budget.setStates(statesBefore);
            budget.dropTables();
            Pass pass =
                    pass(atlas, sharing.isKnown() ? survey.folding : Spreads.Folding.ALL, sharing, twins, keepsTrails);
            if (pass != null) {
                return !pass.isTroubled || sightings.fault != null;
            }
            twins = twins.unbroken();
            if (sharing.isGivenUp() || passes >= MOST_WRONG_GUESSES) {
                sharing = Sharing.unknown(atlas);
            }
        }
    }

    /** Null if a reduction turned out not to hold. */
    private @Nullable Pass pass(
            Atlas atlas, Spreads.Folding folding, Sharing sharing, Twins twins, boolean keepsTrails) {
        Spreads whole = new Spreads(atlas, Spreads.Folding.ALL, sharing, twins);
        Spreads spreads = folding == whole.folding ? whole : new Spreads(atlas, folding, sharing, twins);
        KnownExits known = new KnownExits(atlas.budget.cacheBytes);
        Pass pass = new Pass(
                atlas, team, sightings, keepsTrails, (its, moves) -> new Prover(its, moves, spreads, whole, known));
        pass.begin();
        while (pass.hasWaiting()
                && !pass.hasFault()
                && pass.level < team.runOf(0).stepLimit()) {
            long states = atlas.budget.states();
            pass.advance(() -> scout.accept(states));
            if (!pass.hasFault() && (!sharing.review() || twins.hasParted())) {
                return null;
            }
        }
        if (!pass.hasFault() && (pass.hasWaiting() || spreads.wereCutShort || whole.wereCutShort)) {
            sightings.cut = Cut.MAX_STEPS;
        }
        return pass;
    }
}
