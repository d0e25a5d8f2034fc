package dev.dagsh.simulator.search.sweep;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Status;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Consecutive seeds that one thread runs at a stretch. */
final class Batch {
    /** What all the batches of a sweep share. */
    record Rules(SweepResult.Subject subject, boolean stopOnFault, boolean keepRuns) {}

    private final Rules rules;
    private final SeedRange seeds;
    private final Map<FaultKind, Count> faults = new EnumMap<>(FaultKind.class);
    private final List<RunResult> runs = new ArrayList<>();
    private Count inconclusive = Count.NONE;
    private long allowed;
    private long reached;
    private long nanos;

    Batch(Rules rules, SeedRange seeds) {
        this.rules = rules;
        this.seeds = seeds;
    }

    Batch run(Runner runner) {
        long start = System.nanoTime();
        long seed = seeds.first();
        for (; seed < seeds.end() && !endsTheSweep(); seed++) {
            if (rules.keepRuns) {
                RunResult run = runner.seeded(seed);
                FaultReport fault = run.fault();
                runs.add(run);
                count(seed, run.status(), fault == null ? null : fault.kind());
            } else {
                Outcome outcome = runner.trial(seed);
                count(seed, outcome.status(), outcome.faultKind());
            }
        }
        reached = seed;
        nanos = System.nanoTime() - start;
        return this;
    }

    boolean endsTheSweep() {
        return rules.stopOnFault && !faults.isEmpty();
    }

    SweepResult result() {
        return new SweepResult(
                rules.subject, List.of(new SeedRange(seeds.first(), reached)), faults, inconclusive, allowed);
    }

    /** Empty unless the rules keep them. */
    List<RunResult> runs() {
        return runs;
    }

    /** How many runs fit in that time, at this batch's pace. */
    long runsIn(long spanNanos) {
        return seeds.count() * spanNanos / Math.max(1, nanos);
    }

    private void count(long seed, Status status, @Nullable FaultKind kind) {
        if (kind != null && rules.subject.allow().contains(kind)) {
            allowed++;
        } else if (kind != null) {
            faults.merge(kind, new Count(1, seed), Count::plus);
        } else if (status == Status.INCONCLUSIVE) {
            inconclusive = inconclusive.plus(new Count(1, seed));
        }
    }
}
