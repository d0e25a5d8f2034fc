package dev.dagsh.runtime.work;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;

/** Works on the items of a list at once, with the results and the first failure of working on them in turn. */
public final class Jobs {
    /** As much as the launcher gives the main thread. */
    private static final long STACK_BYTES = 16L << 20;

    private Jobs() {}

    /**
     * Interrupting the caller interrupts the work, and ends this with a {@link CancellationException}.
     *
     * @param jobs the number of threads; one is the caller's own
     * @param sink takes each result on the caller's thread, in the order of the items
     */
    public static <T, R> void inOrder(List<T> items, int jobs, Function<T, R> work, Consumer<R> sink) {
        if (jobs == 1 || items.size() == 1) {
            items.forEach(item -> sink.accept(work.apply(item)));
            return;
        }
        ExecutorService threads = Executors.newFixedThreadPool(jobs, Jobs::thread);
        try {
            Deque<Future<R>> pending = new ArrayDeque<>();
            items.forEach(item -> pending.add(threads.submit(() -> work.apply(item))));
            while (!pending.isEmpty()) {
                sink.accept(await(pending.remove()));
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static Thread thread(Runnable work) {
        Thread thread = new Thread(null, work, "job", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    private static <R> R await(Future<R> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        }
    }
}
