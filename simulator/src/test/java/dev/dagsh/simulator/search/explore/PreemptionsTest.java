package dev.dagsh.simulator.search.explore;

import static dev.dagsh.simulator.search.explore.Toy.add;
import static dev.dagsh.simulator.search.explore.Toy.failIf;
import static dev.dagsh.simulator.search.explore.Toy.jumpIf;
import static dev.dagsh.simulator.search.explore.Toy.store;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.search.explore.Toy.Instruction;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PreemptionsTest {
    /** The reader must see 1 and then 2, so the writer is preempted twice, and the reader once between. */
    private static final List<List<Instruction>> NEEDS_THREE = List.of(
            List.of(store(0, 1), store(0, 2), store(0, 0)), List.of(jumpIf(0, 1, 2), jumpIf(7, 0, 3), failIf(0, 2)));

    @Test
    void aFaultIsFoundWithTheBoundThatItNeedsAndNoLess() {
        Exploration two = within(Toy.scene(NEEDS_THREE), 2);

        assertThat(two.cut()).isEqualTo(Cut.PREEMPTIONS);
        assertThat(two.preemptions()).isEqualTo(2);
        assertThat(within(Toy.scene(NEEDS_THREE), 3)
                        .fault()
                        .schedule()
                        .choices()
                        .toIntArray())
                .containsExactly(0, 1, 0, 1);
    }

    @Test
    void anActorThatSpinsGivesWayForFree() {
        List<Instruction> spinner = List.of(store(1, 1), jumpIf(0, 0, 1), failIf(2, 1));
        List<Instruction> other = List.of(jumpIf(1, 0, 0), store(2, 1), store(0, 1));

        assertThat(within(Toy.scene(List.of(spinner, other)), 0).fault().kind()).isEqualTo(FaultKind.ASSERTION);
    }

    @Test
    void aSearchThatIsCutOffSaysHowFarItGot() {
        List<List<Instruction>> programs = IntStream.range(0, 3)
                .mapToObj(actor -> Collections.nCopies(12 + actor, add(0, 99)))
                .toList();
        Exploration found = Explorer.explore(Toy.scene(programs), new Limits(2_000, 1 << 30, Set.of()), states -> {});

        assertThat(found.cut()).isEqualTo(Cut.MAX_STATES);
        assertThat(within(Toy.scene(programs), found.preemptions()).states()).isLessThanOrEqualTo(2_000);
        assertThat(within(Toy.scene(programs), found.preemptions() + 1).states())
                .isGreaterThan(2_000);
    }

    @Test
    void noRunOfTheEngineWithinTheBoundIsMissed() {
        int faults = 0;
        for (int seed = 0; seed < Integer.getInteger("dagsh.seeds", 200); seed++) {
            Scene scene = RandomPrograms.scene(seed);
            Run run = new Run(scene.newModel(), scene.settings());
            run.reset(0);
            int bound = seed % 3;
            if (failsWithin(run, -1, bound, new HashSet<>())) {
                faults++;
                assertThat(within(scene, bound).fault()).as("seed %d", seed).isNotNull();
            }
        }
        assertThat(faults).isGreaterThan(20);
    }

    private static boolean failsWithin(Run run, int last, int left, Set<LongList> met) {
        Memory memory = run.model().memory();
        ActorSet awake = memory.sleep().awake();
        LongList key = Endings.key(memory);
        key.addAll(LongList.of(last, left));
        Memory.Snapshot here = memory.snapshot();
        for (int choice = met.add(key) ? awake.next(0) : -1; choice >= 0; ) {
            int actor = Choice.actor(choice);
            int cost = last >= 0 && last != actor && awake.contains(last) ? 1 : 0;
            Outcome outcome = run.step(choice);
            Memory.Snapshot after = memory.snapshot();
            memory.restore(here);
            choice = Endings.nextChoice(choice, memory);
            memory.restore(after);
            if (cost <= left
                    && (outcome == null ? failsWithin(run, actor, left - cost, met) : outcome.fault() != null)) {
                return true;
            }
            memory.restore(here);
        }
        return false;
    }

    private static Exploration within(Scene scene, int preemptions) {
        return Explorer.explore(scene, Limits.DEFAULT.withPreemptions(preemptions), states -> {});
    }
}
