package dev.dagsh.simulator.hazard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.settings.Settings;
import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RedundantEdgesTest {
    @Property(tries = 300, seed = "1")
    void theCountIsThatOfPlainSetsOfAncestors(@ForAll long seed) {
        Random random = new Random(seed);
        GraphBuilder graph = new GraphBuilder();
        BitSet[] ancestors = new BitSet[1 + random.nextInt(40)];
        int oneIn = 1 + random.nextInt(12);
        long redundant = 0;
        for (int number = 0; number < ancestors.length; number++) {
            TaskBuilder task = Task.builder("t" + number);
            BitSet producers = new BitSet();
            ancestors[number] = new BitSet();
            for (int earlier = 0; earlier < number; earlier++) {
                if (random.nextInt(oneIn) == 0) {
                    task.after("t" + earlier);
                    producers.set(earlier);
                    ancestors[number].or(ancestors[earlier]);
                }
            }
            redundant += producers.stream().filter(ancestors[number]::get).count();
            ancestors[number].or(producers);
            graph.submit(task.build());
        }

        Plan plan = Plan.of(graph.build(), Settings.DEFAULT);
        assertThat(RedundantEdges.count(plan)).isEqualTo(redundant);
        assertThat(RedundantEdges.count(plan, random.nextInt(1_000)))
                .as("in little memory")
                .isEqualTo(redundant);
    }
}
