package dev.dagsh.simulator.search.sweep;

import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Runs batches, and hands them back in the order in which they were given. */
sealed interface Crew extends AutoCloseable {
    static Crew of(Scene scene, int jobs) {
        return jobs > 1 && scene.parallel() ? new Pool(scene, jobs) : new Alone(scene);
    }

    boolean wantsMore();

    void give(Batch batch);

    /** The oldest batch, once it has been run. Null if it is taking a while, so that the caller can look up. */
    @Nullable
    Batch take() throws InterruptedException;

    /** Abandons the batches that were not taken. */
    @Override
    void close();

    /** One thread's runs. What they learn of a user's code only saves time, so it is dropped before it fills memory. */
    final class Hand {
        private static final long MOST_BYTES_LEARNT =
                Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 4);

        private final Scene scene;
        private Runner runner;

        private Hand(Scene scene) {
            this.scene = scene;
            runner = new Runner(scene);
        }

        private Batch run(Batch batch) {
            if (runner.model().learntBytes() > MOST_BYTES_LEARNT) {
                scene.forget();
                runner = new Runner(scene);
            }
            return batch.run(runner);
        }
    }

    /** The calling thread does the work, as a scene with kernels needs. */
    final class Alone implements Crew {
        private final Hand hand;
        private final Deque<Batch> given = new ArrayDeque<>();

        private Alone(Scene scene) {
            hand = new Hand(scene);
        }

        @Override
        public boolean wantsMore() {
            return given.isEmpty();
        }

        @Override
        public void give(Batch batch) {
            given.add(batch);
        }

        @Override
        public Batch take() {
            return hand.run(given.remove());
        }

        @Override
        public void close() {}
    }

    /** Threads with a model each. They share nothing that a run writes. */
    final class Pool implements Crew {
        /** Enough to keep the other threads busy while one is held up by a long run. */
        private static final int BATCHES_AHEAD_A_JOB = 32;

        private static final long PATIENCE_MILLIS = 100;

        private final int jobs;
        private final ExecutorService threads;
        private final Deque<Future<Batch>> given = new ArrayDeque<>();

        @SuppressWarnings("ThreadLocalUsage") // The threads end with the pool, and take their models with them.
        private final ThreadLocal<Hand> hands;

        private Pool(Scene scene, int jobs) {
            this.jobs = jobs;
            hands = ThreadLocal.withInitial(() -> new Hand(scene));
            threads = Executors.newFixedThreadPool(jobs, work -> {
                Thread thread = new Thread(work, "sweep");
                thread.setDaemon(true);
                return thread;
            });
        }

        @Override
        public boolean wantsMore() {
            return given.size() < jobs * BATCHES_AHEAD_A_JOB;
        }

        @Override
        public void give(Batch batch) {
            given.add(threads.submit(() -> hands.get().run(batch)));
        }

        @Override
        public @Nullable Batch take() throws InterruptedException {
            try {
                Batch batch = given.element().get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
                given.removeFirst();
                return batch;
            } catch (TimeoutException e) {
                return null;
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
            }
        }

        @Override
        public void close() {
            threads.shutdownNow();
        }
    }
}
