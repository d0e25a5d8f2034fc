package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.settings.Settings.StrategyKind;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.replay.Playback;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Schedule;
import dev.dagsh.simulator.run.strategy.Portfolio;
import dev.dagsh.simulator.run.strategy.Strategy;
import it.unimi.dsi.fastutil.ints.IntList;

/** How often a run's fault follows from some first steps, when the rest are left to {@code portfolio}, or else not preempted. */
final class Odds {
    /** In lengths of a usual run. */
    private static final int LIVELOCK_PATIENCE = 8;

    private static final long MOST_STEPS = 25_000_000;

    private final Model model;
    private final Run run;
    private final Schedule start;
    private final FaultKind kind;
    private final Portfolio portfolio;
    private final boolean preempts;
    private final long mostSteps;
    private long stepsTaken;

    Odds(RecordedRun failing, FaultKind kind, Model model, boolean preempts) {
        this.preempts = preempts;
        this.model = model;
        this.kind = kind;
        mostSteps = MOST_STEPS / (failing.scene().parallel() ? 1 : Contrast.SCRIPT_COST);
        start = failing.schedule();
        Settings settings = failing.scene().settings();
        // A livelock shows only after the step limit, which is made for runs that must not be cut short.
        String limit = Long.toString(LIVELOCK_PATIENCE * model.expectedSteps());
        run = new Run(model, kind == FaultKind.LIVELOCK ? settings.with(Setting.MAX_STEPS, limit) : settings);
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
            faults += run.finish(rest).faultKind() == kind ? 1 : 0;
            stepsTaken += run.steps();
        }
        return (double) faults / seeds;
    }
}
