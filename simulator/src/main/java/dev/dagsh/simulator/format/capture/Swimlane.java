package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.timing.Timing;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a timing file says of one run, whichever layout it has. Times are nanoseconds from the earliest that it holds,
 * or {@link Timing#UNKNOWN}.
 *
 * @param submits those on the chip, a list for each thread
 * @param runtime as the file names it
 */
record Swimlane(
        List<Block> blocks,
        List<Phase> phases,
        List<List<Submit>> submits,
        Chip chip,
        @Nullable String runtime) {
    /**
     * One core's share of one block.
     *
     * @param setUp from the core's receiving the token to the start
     */
    record Block(long task, int core, long start, long end, long setUp, long dispatched, long noticed) {
        Block {
            if (end < start) {
                throw new BadInputException(
                        "a block of " + Origin.nameOf(task) + " on core " + core + " ends before it starts");
            }
        }

        long nanos() {
            return end - start;
        }

        /** Whether its scheduler's times are known too. */
        boolean isStamped() {
            return dispatched != Timing.UNKNOWN && noticed != Timing.UNKNOWN;
        }
    }

    /** A stretch in which a scheduler did one kind of work, for so many cores, blocks, consumers or tasks. */
    record Phase(
            String kind,
            int thread,
            long start,
            long end,
            int items,
            @Nullable Long task) {
        long nanos() {
            return end - start;
        }
    }

    record Submit(@Nullable Long task, long start, long end) {}

    /**
     * The cores, by the file's numbers.
     *
     * @param places the number of each in the model, as a {@link Stint} has it
     * @param threads each one's scheduler; empty if the file does not say
     */
    record Chip(long clusters, Map<Integer, Integer> places, List<Integer> threads) {
        private static final int LANES = 3;

        /** The nth AIC is in the nth cluster, and the AIVs go two to a cluster. */
        static Chip of(SortedMap<Integer, Boolean> isMatrix, long leastClusters, List<Integer> threads) {
            Map<Integer, Integer> places = new HashMap<>();
            int aics = 0;
            int aivs = 0;
            for (Map.Entry<Integer, Boolean> core : isMatrix.entrySet()) {
                if (core.getValue()) {
                    places.put(core.getKey(), LANES * aics);
                    aics++;
                } else {
                    places.put(core.getKey(), LANES * (aivs / 2) + 1 + aivs % 2);
                    aivs++;
                }
            }
            return new Chip(Math.max(leastClusters, Math.max(aics, (aivs + 1) / 2)), places, threads);
        }

        int place(Block block) {
            return Objects.requireNonNull(places.get(block.core));
        }

        boolean isMatrix(Block block) {
            return place(block) % LANES == 0;
        }

        /** Zero if the file does not say. */
        long schedulers() {
            return threads.stream().filter(thread -> thread >= 0).distinct().count();
        }

        int threadOf(Block block) {
            return block.core < threads.size() ? threads.get(block.core) : 0;
        }
    }

    long spanNanos() {
        return blocks.stream().mapToLong(Block::end).max().orElse(0)
                - blocks.stream().mapToLong(Block::start).min().orElse(0);
    }

    /** The phases of these kinds, by their starts. */
    List<Phase> phases(String... kinds) {
        List<String> wanted = List.of(kinds);
        return phases.stream()
                .filter(phase -> wanted.contains(phase.kind))
                .sorted(Comparator.comparingLong(Phase::start))
                .toList();
    }

    /** Each core's blocks, in the order that it ran them. */
    Collection<List<Block>> byCore() {
        return blocks.stream()
                .sorted(Comparator.comparingLong(Block::start))
                .collect(Collectors.groupingBy(Block::core, TreeMap::new, Collectors.toList()))
                .values();
    }

    /** Whether any block was given to a core that was still running another. */
    boolean usesPendingSlots() {
        return byCore().stream()
                .anyMatch(core -> IntStream.range(1, core.size())
                        .anyMatch(i -> core.get(i).isStamped() && core.get(i).dispatched < core.get(i - 1).end));
    }
}
