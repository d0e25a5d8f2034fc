package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Schedule;
import org.jspecify.annotations.Nullable;

/**
 * Makes seeded runs beside a long search. Breadth first, a search may reach a limit before it has come to the end of any
 * run, and so miss a fault that one seed in a hundred shows. A proof owes nothing to these runs.
 */
final class Scout {
    private static final long FIRST_STEPS = 20_000;
    /** A state of many actors costs the search more, so it buys more steps. */
    private static final int ACTORS_PER_STEP = 4;

    private final Scene scene;
    private final Sightings findings;
    private final long stepsPerState;
    private @Nullable Runner runner;
    private long seed;
    private long steps;

    Scout(Scene scene, int actors, Sightings findings) {
        stepsPerState = Math.max(1, actors / ACTORS_PER_STEP);
        this.scene = scene;
        this.findings = findings;
    }

    /** Its share is counted in steps, not in time, so that equal calls give equal results. */
    void keepUpWith(long states) {
        while (findings.fault == null && steps < FIRST_STEPS + states * stepsPerState) {
            if (runner == null) {
                runner = new Runner(scene);
            }
            FaultKind kind = runner.trial(seed).faultKind();
            steps += runner.steps();
            if (kind != null && !findings.allowed.contains(kind)) {
                confirm(runner, kind);
            }
            seed++;
        }
    }

    /** A run's own test for a livelock is weaker than the search's, so the search has the last word on those. */
    private void confirm(Runner runs, FaultKind kind) {
        if (kind != FaultKind.LIVELOCK) {
            Schedule schedule = RecordedRun.of(scene, runs.seeded(seed)).schedule();
            Run run = new Run(runs.model(), scene.settings());
            findings.fault = new Rehearsal(run, schedule.start()).confirm(schedule.choices(), kind);
        }
    }
}
