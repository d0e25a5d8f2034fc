package dev.dagsh.simulator.search.explore;

import static dev.dagsh.simulator.search.explore.Toy.add;
import static dev.dagsh.simulator.search.explore.Toy.jumpIf;
import static dev.dagsh.simulator.search.explore.Toy.store;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.search.explore.Toy.Instruction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The number of threads leaves no trace, in scenes whose levels are wide enough for all of them. */
class JobsTest {
    private static final Method NO_SCOUTS = new Method(0, true, Method.Independence.IF_IT_PAYS, true, 300, false);

    @Test
    void aProofCountsTheSameStates() {
        Exploration found = onAnyJobs(scene(List.of(store(7, 1))), Limits.DEFAULT);

        assertThat(found.isProof()).isTrue();
        assertThat(found.states()).isGreaterThan(10_000);
    }

    @Test
    void ofManyFaultsAtOneDepthTheSameIsShown() {
        Instruction check = Toy.failIf(0, 2);
        Instruction late = (toy, line) -> toy.cells.load(1) + toy.cells.load(2) < 9 ? line + 1 : check.run(toy, line);

        assertThat(onAnyJobs(scene(List.of(late)), Limits.DEFAULT).fault().kind())
                .isEqualTo(FaultKind.ASSERTION);
    }

    @Test
    void aLivelockDeepInTheSearchIsTheSame() {
        List<Instruction> victim = List.of(jumpIf(1, 5, 2), jumpIf(7, 0, 5), store(6, 1), store(6, 0), jumpIf(7, 0, 2));

        assertThat(onAnyJobs(scene(victim), Limits.DEFAULT).fault().kind()).isEqualTo(FaultKind.LIVELOCK);
    }

    @Test
    void eachLimitCutsItAtTheSamePlace() {
        Scene scene = scene(List.of(store(7, 1)));

        assertThat(onAnyJobs(scene, new Limits(5_000, 1 << 30, Set.of())).cut()).isEqualTo(Cut.MAX_STATES);
        assertThat(onAnyJobs(scene, new Limits(5_000, 300_000, Set.of())).cut()).isEqualTo(Cut.MAX_MEMORY);
        assertThat(onAnyJobs(scene, Limits.DEFAULT.withPreemptions(1)).preemptions())
                .isEqualTo(1);
    }

    @Test
    void whatAStepThrowsOnAnyThreadComesToTheCaller() {
        Instruction refuses = (toy, line) -> {
            if (toy.cells.load(1) == 6 && toy.cells.load(0) == 1) {
                throw new BadInputException("a script's error");
            }
            return line + 1;
        };
        Method noSurvey = new Method(0, true, Method.Independence.NEVER, false, 0, false);

        assertThatThrownBy(() ->
                        Explorer.explore(scene(List.of(refuses)), Limits.DEFAULT.withJobs(3), noSurvey, states -> {}))
                .hasMessage("a script's error");
    }

    /** Six actors that are not twins, and one more. */
    private static Scene scene(List<Instruction> last) {
        List<List<Instruction>> programs = new ArrayList<>();
        for (int actor = 0; actor < 6; actor++) {
            programs.add(List.of(store(0, actor), add(1, 99), add(2, 99)));
        }
        programs.add(last);
        return Toy.scene(programs);
    }

    private static Exploration onAnyJobs(Scene scene, Limits limits) {
        Exploration alone = Explorer.explore(scene, limits.withJobs(1), NO_SCOUTS, states -> {});
        assertThat(Explorer.explore(scene, limits.withJobs(3), NO_SCOUTS, states -> {}))
                .isEqualTo(alone);
        return alone;
    }
}
