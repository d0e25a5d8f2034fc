package dev.dagsh.simulator.search.explore;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VisitedTest {
    private static final int STATES = 500_000;
    private static final int THREADS = 4;

    private final Visited visited = new Visited();

    @Test
    void everyStateKeepsItsLevelAsTheTableGrows() {
        assertThat(IntStream.range(0, STATES).filter(n -> visited.add(state(n), n) != Visited.NEW))
                .isEmpty();
        assertThat(IntStream.range(0, STATES).filter(n -> visited.add(state(n), 0) != n))
                .isEmpty();
    }

    @Test
    void statesThatDifferOnlyInTheirSecondWordAreTwo() {
        Fingerprint other = state(1);
        other.low ^= 1L << Integer.SIZE;
        visited.add(state(1), 7);

        assertThat(visited.add(other, 8)).isEqualTo(Visited.NEW);
        assertThat(visited.add(state(1), 9)).isEqualTo(7);
    }

    @Test
    void aStateIsNewToOneThreadAndHasItsLevelForTheOthers() throws Exception {
        List<Callable<int[]>> jobs = IntStream.range(0, THREADS)
                .<Callable<int[]>>mapToObj(thread -> () -> IntStream.range(0, STATES)
                        .map(n -> visited.add(state(n), thread))
                        .toArray())
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        List<Future<int[]>> answers = threads.invokeAll(jobs);
        threads.shutdown();

        int[] levels =
                IntStream.range(0, STATES).map(n -> visited.add(state(n), 0)).toArray();
        assertThat(levels).doesNotContain(Visited.NEW);
        for (int thread = 0; thread < THREADS; thread++) {
            int me = thread;
            int[] mine = answers.get(thread).get();
            assertThat(IntStream.range(0, STATES).filter(n -> mine[n] != (levels[n] == me ? Visited.NEW : levels[n])))
                    .isEmpty();
        }
    }

    @Test
    void atEverySizeItHasAllocatedWhatTheBudgetIsCharged() {
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Fingerprint state = new Fingerprint();
        long before = thread.getCurrentThreadAllocatedBytes();
        for (int n = 1; n <= 4 * STATES; n++) {
            state.add(n, 0);
            visited.add(state, 0);
            if (n % 50_000 == 0) {
                assertThat(thread.getCurrentThreadAllocatedBytes() - before)
                        .isLessThan((1L << 20) + (long) n * Visited.BYTES_PER_STATE);
            }
        }
    }

    private static Fingerprint state(int number) {
        Fingerprint state = new Fingerprint();
        state.add(0, number);
        return state;
    }
}
