package dev.dagsh.runtime.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.settings.Settings;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class WidthTest {
    @Property(tries = 300, seed = "16")
    void isTheLargestSetOfChosenTasksThatNoPathOrders(@ForAll long seed) {
        Random random = new Random(seed);
        GraphBuilder graph = new GraphBuilder();
        int[] ancestors = new int[1 + random.nextInt(12)];
        int sparseness = 2 + random.nextInt(4);
        for (int task = 0; task < ancestors.length; task++) {
            TaskBuilder builder = Task.builder("t" + task);
            for (int producer = 0; producer < task; producer++) {
                if (random.nextInt(sparseness) == 0) {
                    builder.after("t" + producer);
                    ancestors[task] |= ancestors[producer] | 1 << producer;
                }
            }
            graph.submit(builder.build());
        }
        int chosen = random.ints(2).reduce(0, (a, b) -> a | b) & ((1 << ancestors.length) - 1);
        int widest = IntStream.rangeClosed(0, chosen)
                .filter(set -> (set & ~chosen) == 0)
                .filter(set -> IntStream.range(0, ancestors.length)
                        .noneMatch(task -> (set >> task & 1) == 1 && (ancestors[task] & set) != 0))
                .map(Integer::bitCount)
                .max()
                .orElseThrow();

        Plan plan = Plan.of(graph.build(), Settings.DEFAULT);
        assertThat(Width.of(plan, BitSet.valueOf(new long[] {chosen}), 0)).isEqualTo(widest);
    }
}
