package dev.dagsh.runtime.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Waking, past the 48 actors that have a bit of their own, and across ranks whose actors straddle a word. */
final class SleepOnRanksTest {
    private static final int ACTORS = 77;

    private final Memory memory = new Memory();
    private final List<Cell> cells = new ArrayList<>();

    SleepOnRanksTest() {
        List<Frame> actors = new ArrayList<>();
        for (int rank = 0; rank < 3; rank++) {
            memory.layout().begin(Rank.of(rank, 3, 0));
            cells.add(memory.layout().cell("flag", Format.NUMBER));
            for (int actor = 0; actor < ACTORS; actor++) {
                actors.add(new Frame(memory, actors.size(), "core", Actor.Role.CORE, null));
            }
        }
        memory.open(actors);
        actors.forEach(actor -> memory.sleep().setAwake(actor.number(), false));
    }

    private List<Integer> wokenWhenRankZeroWrites(int rank, int... watchers) {
        for (int watcher : watchers) {
            memory.sleep().enter(rank * ACTORS + watcher);
            cells.get(rank).load();
        }
        memory.sleep().enter(0);
        cells.get(rank).add(1);
        List<Integer> woken = IntStream.range(0, 3 * ACTORS)
                .filter(memory.sleep().awake()::contains)
                .boxed()
                .toList();
        woken.forEach(actor -> memory.sleep().setAwake(actor, false));
        return woken;
    }

    @Test
    void aLoneWatcherIsTheOnlyOneToWake() {
        for (int actor = 0; actor < 3 * ACTORS; actor++) {
            assertThat(wokenWhenRankZeroWrites(actor / ACTORS, actor % ACTORS)).containsExactly(actor);
        }
    }

    @Test
    void severalLateWatchersWakeTheLateActorsOfTheirRankAlone() {
        assertThat(wokenWhenRankZeroWrites(1, 50, 70))
                .isEqualTo(IntStream.range(ACTORS + 48, 2 * ACTORS).boxed().toList());
    }

    @Test
    void aRangeOfASetHasItsMembersAndNoOthers() {
        ActorSet all = new ActorSet(3 * ACTORS);
        IntStream.range(0, 3 * ACTORS).filter(actor -> actor % 3 != 1).forEach(all::add);
        for (int from = 0; from <= 2 * ACTORS; from++) {
            ActorSet range = new ActorSet(ACTORS);
            range.assignRange(all, from, from + ACTORS);
            for (int actor = 0; actor < 128; actor++) {
                assertThat(range.contains(actor)).isEqualTo(actor < ACTORS && all.contains(from + actor));
            }
        }
    }
}
