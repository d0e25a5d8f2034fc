package dev.dagsh.simulator.search.explore;

import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Scene;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The threads of one search, the caller's among them, each with a model of its own. */
final class Team implements AutoCloseable {
    private final Scene scene;
    private final Budget budget;
    private final @Nullable Run[] runs;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "explore");
        thread.setDaemon(true);
        return thread;
    });

    /** The caller is member 0, and has that run. */
    Team(Scene scene, Run run, int jobs, Budget budget) {
        this.scene = scene;
        this.budget = budget;
        runs = new Run[scene.parallel() ? jobs : 1];
        runs[0] = run;
    }

    int size() {
        return runs.length;
    }

    Run runOf(int member) {
        Run run = runs[member];
        if (run == null) {
            run = new Run(scene.newModel(), scene.settings());
            runs[member] = run;
        }
        return run;
    }

    /** Has the first so many members do the work at once, and waits for all. The first to throw stops the rest. */
    void together(int members, IntConsumer work) {
        if (members == 1) {
            work.accept(0);
            return;
        }
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Phaser finish = new Phaser(members);
        for (int member = members - 1; member >= 0; member--) {
            int me = member;
            Runnable share = () -> {
                try {
                    work.accept(me);
                } catch (RuntimeException | Error thrown) {
                    failure.compareAndSet(null, thrown);
                    budget.setHalted(true);
                } finally {
                    finish.arrive();
                }
            };
            if (me == 0) {
                share.run();
            } else {
                threads.execute(share);
            }
        }
        await(finish);
        budget.setHalted(false);
        if (failure.get() instanceof Error error) {
            throw error;
        }
        if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private void await(Phaser finish) {
        try {
            finish.awaitAdvanceInterruptibly(0);
        } catch (InterruptedException e) {
            budget.setHalted(true);
            finish.awaitAdvance(0);
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
