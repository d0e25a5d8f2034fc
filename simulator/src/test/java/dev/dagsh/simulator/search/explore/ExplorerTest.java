package dev.dagsh.simulator.search.explore;

import static dev.dagsh.simulator.search.explore.Toy.failIf;
import static dev.dagsh.simulator.search.explore.Toy.jumpIf;
import static dev.dagsh.simulator.search.explore.Toy.lock;
import static dev.dagsh.simulator.search.explore.Toy.store;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.search.explore.Toy.Instruction;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ExplorerTest {
    /** Adds one to cell 0, and takes that step again. */
    private static final List<Instruction> COUNTER = List.of((toy, line) -> {
        toy.cells.add(0, 1);
        return line;
    });

    @Test
    void aSpinThatAnotherActorEndsIsNoLivelock() {
        List<Instruction> reader = List.of(jumpIf(0, 0, 0));
        List<Instruction> writer = List.of(store(1, 1), store(1, 0), jumpIf(0, 0, 0));

        assertThat(explore(scene(List.of(reader, writer, List.of(store(0, 1))))).isProof())
                .isTrue();
    }

    @Test
    void aLoopOfWritesThatOnlySomeSchedulesCannotLeaveIsALivelock() {
        // It reads cell 0 once, and loops for good if that came before the store.
        List<Instruction> victim = List.of(jumpIf(0, 1, 4), store(1, 1), store(1, 0), jumpIf(2, 0, 1));

        assertThat(explore(scene(List.of(List.of(store(0, 1)), victim))).fault().kind())
                .isEqualTo(FaultKind.LIVELOCK);
    }

    @Test
    void locksTakenInOppositeOrdersDeadlock() {
        List<Instruction> one = List.of(lock(0), lock(1), store(1, 0), store(0, 0));
        List<Instruction> other = List.of(lock(1), lock(0), store(0, 0), store(1, 0));

        assertThat(explore(scene(List.of(one, other))).fault().kind()).isEqualTo(FaultKind.DEADLOCK);
        assertThat(explore(scene(List.of(one, one))).isProof()).isTrue();
    }

    @Test
    void aFaultsScheduleLeavesOutTheStepsThatItDoesNotNeed() {
        List<Instruction> bystander = List.of(store(2, 1), store(2, 0), store(2, 1));
        Scene scene = scene(List.of(bystander, List.of(store(0, 1), store(1, 1)), List.of(failIf(0, 1))));

        assertThat(explore(scene).fault().schedule().choices().toIntArray()).containsExactly(1, 2);
    }

    @Test
    void eachLimitLeavesItInconclusive() {
        Scene endless = scene(List.of(COUNTER));

        assertThat(explore(endless).cut()).isEqualTo(Cut.MAX_STEPS);
        assertThat(Explorer.explore(endless, new Limits(100, 1 << 30, Set.of()), states -> {}))
                .isEqualTo(new Exploration(100, 1, null, Cut.MAX_STATES, List.of(), null));
        assertThat(Explorer.explore(endless, new Limits(Long.MAX_VALUE, 50_000, Set.of()), states -> {})
                        .cut())
                .isEqualTo(Cut.MAX_MEMORY);
    }

    @Test
    void aFaultIsFoundBesideSchedulesThatNeverEnd() {
        assertThat(explore(scene(List.of(COUNTER, List.of(failIf(0, 3)))))
                        .fault()
                        .kind())
                .isEqualTo(FaultKind.ASSERTION);
    }

    @Test
    void anInterruptKeepsTheCountSoFar() {
        Exploration found = Explorer.explore(scene(List.of(COUNTER)), Limits.DEFAULT, states -> {
            if (states == 500) {
                Thread.currentThread().interrupt();
            }
        });

        assertThat(Thread.interrupted()).isTrue();
        assertThat(found).isEqualTo(new Exploration(500, 1, null, Cut.INTERRUPTED, List.of(), null));
    }

    private static Scene scene(List<List<Instruction>> programs) {
        return Toy.scene(programs);
    }

    private static Exploration explore(Scene scene) {
        return Explorer.explore(scene, Limits.DEFAULT, states -> {});
    }
}
