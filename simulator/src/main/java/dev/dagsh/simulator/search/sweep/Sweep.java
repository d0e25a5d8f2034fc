package dev.dagsh.simulator.search.sweep;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Scene;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a range of seeds and counts how they end. Batches are counted in seed order, whichever thread finishes first.
 * So however a sweep stops, its result is that of its first so many seeds, and the number of jobs leaves no trace.
 */
public final class Sweep {
    /** Long enough that handing a batch over costs next to nothing, and short enough to stop at once. */
    private static final long BATCH_NANOS = 25_000_000;

    private static final long MOST_RUNS_A_BATCH = 1 << 16;
    private static final long MOST_KEPT_RUNS_A_BATCH = 256;

    private final Scene scene;
    private final SeedRange seeds;
    private int jobs = Runtime.getRuntime().availableProcessors();
    private long timeLimitNanos = Long.MAX_VALUE;
    private boolean stopOnFault;
    private final Set<FaultKind> allow;
    private @Nullable Consumer<List<RunResult>> onRuns;
    private Consumer<SweepResult> onProgress = soFar -> {};

    public Sweep(Scene scene, SeedRange seeds) {
        this.scene = scene;
        this.seeds = seeds;
        this.allow = scene.settings().allow();
    }

    /** How many threads to use. A scene that is not parallel runs on the caller's, whatever this is. */
    public Sweep jobs(int threads) {
        jobs = threads;
        return this;
    }

    /** Stops after this time, or after the first run if that takes longer. */
    public Sweep within(long nanos) {
        timeLimitNanos = nanos;
        return this;
    }

    /** Whether to stop after the lowest failing seed. */
    public Sweep stopOnFault(boolean stop) {
        stopOnFault = stop;
        return this;
    }

    /** Counts a run that ends in one of these as ok, beside those that the scene allows. */
    public Sweep allow(Collection<FaultKind> kinds) {
        allow.addAll(kinds);
        return this;
    }

    /** Gets every counted run in full, some at a time, in seed order, on the calling thread. */
    public Sweep onRuns(Consumer<List<RunResult>> listener) {
        onRuns = listener;
        return this;
    }

    /** Gets the result so far, many times a second, on the calling thread. */
    public Sweep onProgress(Consumer<SweepResult> listener) {
        onProgress = listener;
        return this;
    }

    /** If the thread is interrupted, this returns what it has counted, and leaves the interrupt flag set. */
    public SweepResult run() {
        long start = System.nanoTime();
        SweepResult.Subject subject = new SweepResult.Subject(scene.hash(), scene.settings(), allow);
        Batch.Rules rules = new Batch.Rules(subject, stopOnFault, onRuns != null);
        SweepResult counted = SweepResult.empty(subject);
        long next = seeds.first();
        long size = 1;
        try (Crew crew = Crew.of(scene, (int) Math.min(jobs, seeds.count()))) {
            while (counted.runs() < seeds.count() && !Thread.currentThread().isInterrupted()) {
                while (next < seeds.end() && crew.wantsMore()) {
                    SeedRange share = SeedRange.of(next, Math.min(size, seeds.end() - next));
                    crew.give(new Batch(rules, share));
                    next = share.end();
                }
                Batch batch = crew.take();
                if (batch != null) {
                    counted = count(counted, batch);
                    size = nextSize(size, batch);
                }
                boolean timeIsUp = counted.runs() > 0 && System.nanoTime() - start >= timeLimitNanos;
                if (timeIsUp || (batch != null && batch.endsTheSweep())) {
                    break;
                }
                onProgress.accept(counted);
            }
        } catch (InterruptedException | CancellationException e) {
            Thread.currentThread().interrupt();
        }
        return counted;
    }

    private SweepResult count(SweepResult counted, Batch batch) {
        if (onRuns != null) {
            onRuns.accept(batch.runs());
        }
        return SweepResult.sum(List.of(counted, batch.result()));
    }

    /** Batches grow by steps, since one quick run says little about the next. */
    private long nextSize(long size, Batch last) {
        long most = Math.min(2 * size, onRuns == null ? MOST_RUNS_A_BATCH : MOST_KEPT_RUNS_A_BATCH);
        return Math.max(1, Math.min(most, last.runsIn(BATCH_NANOS)));
    }
}
