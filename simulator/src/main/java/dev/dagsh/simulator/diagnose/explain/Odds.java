package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Settings.StrategyKind;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.replay.Playback;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Schedule;
import dev.dagsh.simulator.run.strategy.Portfolio;
import dev.dagsh.simulator.run.strategy.Strategy;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.concurrent.CancellationException;

/** How often a run's fault follows from some first steps, when the rest are left to {@code portfolio}, or else not preempted. */
final class Odds {
    /** In lengths of a usual run. The step limit is far higher, since a sweep must not cut a run short. */
    private static final int PATIENCE = 8;

    private static final long MOST_STEPS = 16_000_000;

    private final Model model;
    private final Run run;
    private final Schedule start;
    private final FaultKind kind;
    private final Portfolio portfolio;
    private final boolean preempts;
    private final long mostSteps;
    private final long patience;
    private long stepsTaken;

    Odds(RecordedRun failing, FaultKind kind, Model model, boolean preempts) {
        this.preempts = preempts;
        this.model = model;
        this.kind = kind;
        mostSteps = MOST_STEPS / (failing.scene().parallel() ? 1 : Contrast.SCRIPT_COST);
        start = failing.schedule();
        run = new Run(model, failing.scene().settings());
        patience = PATIENCE
                * Math.max(
                        model.expectedSteps(),
                        kind == FaultKind.LIVELOCK ? 0 : start.choices().size());
        portfolio = new Portfolio(StrategyKind.PORTFOLIO, model);
    }

    /** A search stops by a count of steps, not by a clock, so that its answer repeats. */
    boolean isSpent() {
        return stepsTaken > mostSteps;
    }

    /** The share of that many seeds that end in the fault. NaN if some choice's actor cannot step when it is due. */
    double after(IntList choices, int seeds) {
        Playback.begin(run, start);
        Outcome early = null;
        for (int i = 0; i < choices.size() && early == null; i++) {
            if (!model.memory().sleep().awake().contains(Choice.actor(choices.getInt(i)))) {
                return Double.NaN;
            }
            early = run.step(choices.getInt(i));
            stepsTaken++;
        }
        if (early != null) {
            return early.faultKind() == kind ? 1 : 0;
        }
        Memory.Snapshot here = model.memory().snapshot();
        int faults = 0;
        for (int seed = 0; seed < seeds; seed++) {
            model.memory().restore(here);
            run.countFromHere();
            Strategy rest = preempts
                    ? portfolio.strategy(seed)
                    : new Unpreempted(Choice.actor(choices.getInt(choices.size() - 1)), seed);
            faults += endsInFault(rest) ? 1 : 0;
            stepsTaken += run.steps();
        }
        return (double) faults / seeds;
    }

    private boolean endsInFault(Strategy rest) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
        Outcome outcome = null;
        while (outcome == null && run.steps() < patience) {
            outcome = run.step(rest);
        }
        if (outcome == null && kind == FaultKind.LIVELOCK) {
            outcome = run.seekLivelock();
        }
        return outcome != null && outcome.faultKind() == kind;
    }
}
