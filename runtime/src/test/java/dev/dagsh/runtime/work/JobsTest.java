package dev.dagsh.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JobsTest {
    private final CompletableFuture<Boolean> lastHasBegun = new CompletableFuture<>();
    private final List<Object> results = new ArrayList<>();

    @Test
    void resultsKeepTheirOrderThoughTheFirstIsSlowest() {
        Jobs.inOrder(List.of(1, 2, 3), 2, item -> 10 * firstWaitsForLast(item), results::add);
        assertThat(results).containsExactly(10, 20, 30);
    }

    @Test
    void theFailureOfTheFirstItemIsThrownThoughOthersFailSooner() {
        assertThatThrownBy(() -> Jobs.inOrder(
                        List.of(1, 2, 3),
                        2,
                        item -> {
                            throw new IllegalArgumentException("item " + firstWaitsForLast(item));
                        },
                        results::add))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("item 1");
    }

    @Test
    void oneJobStaysOnTheCallersThread() {
        Jobs.inOrder(List.of(1, 2), 1, item -> Thread.currentThread(), results::add);
        assertThat(results).containsExactly(Thread.currentThread(), Thread.currentThread());
    }

    @Test
    void interruptingTheCallerInterruptsTheWork() {
        Thread caller = Thread.currentThread();
        CompletableFuture<Boolean> workWasInterrupted = new CompletableFuture<>();
        assertThatThrownBy(() -> Jobs.inOrder(
                        List.of(1, 2),
                        2,
                        item -> item == 1 && workWasInterrupted.complete(interruptAndWait(caller)),
                        results::add))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(workWasInterrupted.join()).isTrue();
    }

    private int firstWaitsForLast(int item) {
        if (item == 1) {
            lastHasBegun.join();
        } else if (item == 3) {
            lastHasBegun.complete(true);
        }
        return item;
    }

    private static boolean interruptAndWait(Thread caller) {
        try {
            caller.interrupt();
            new CountDownLatch(1).await();
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }
}
