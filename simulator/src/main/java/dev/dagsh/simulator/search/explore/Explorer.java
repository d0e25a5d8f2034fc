package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Scene;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.LongConsumer;

/** Searches every schedule of a scene, from each of its starting states. */
public final class Explorer {
    private final Run run;
    private final Budget budget;
    private final Sightings findings;

    private Explorer(Scene scene, Limits limits, LongConsumer progress, boolean scouts) {
        run = new Run(scene.newModel(), scene.settings());
        findings = new Sightings(limits.allowed());
        // The search takes few real steps, so runs of a model in the user's own code would outweigh it.
        boolean scouting = scouts && run.model().canSnapshot();
        budget = new Budget(limits, scouting ? progress.andThen(new Scout(scene, findings)::keepUpWith) : progress);
    }

    /**
     * An interrupt ends it early, with {@link Cut#INTERRUPTED}; the thread stays interrupted.
     *
     * @param progress is told the number of states so far, often
     */
    public static Exploration explore(Scene scene, Limits limits, LongConsumer progress) {
        return new Explorer(scene, limits, progress, true).explore(true);
    }

    /** Puts every step in order, the quiet ones too. */
    static Exploration withoutReduction(Scene scene, Limits limits) {
        return new Explorer(scene, limits, states -> {}, false).explore(false);
    }

    private Exploration explore(boolean reduces) {
        int starts = run.model().starts();
        try {
            for (int start = 0; start < starts && findings.fault == null; start++) {
                // A reduced state may lead out of a loop, and yet stand for some states that cannot.
                if (search(start, reduces) && reduces && mustRuleOutLivelock()) {
                    search(start, false);
                }
            }
        } catch (Budget.Spent spent) {
            findings.cut = spent.cut;
        } catch (CancellationException interrupted) {
            findings.cut = Cut.INTERRUPTED;
        }
        Cut cut = findings.fault == null ? findings.cut : null;
        return new Exploration(budget.states(), starts, findings.fault, cut, List.copyOf(findings.allowedAndMet));
    }

    /** Returns whether it met a loop. */
    private boolean search(int start, boolean reduces) {
        budget.giveBackAll();
        Search search = new Search(run, start, reduces, budget, findings);
        search.run();
        return search.metLoop();
    }

    private boolean mustRuleOutLivelock() {
        return findings.fault == null && !findings.allowedAndMet.contains(FaultKind.LIVELOCK);
    }
}
