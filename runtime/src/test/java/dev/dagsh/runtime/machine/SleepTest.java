package dev.dagsh.runtime.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the first 48 actors have a bit of their own in a cell's word of watchers. */
class SleepTest {
    private static final int ACTORS = 200;

    private final Memory memory = new Memory();
    private final Cells cells = memory.layout().cells("cell", 2, Format.NUMBER, Format.NUMBER);
    private final Sleep sleep = memory.sleep();

    SleepTest() {
        memory.open(IntStream.range(0, ACTORS)
                .mapToObj(number -> new Frame(memory, number, "t" + number, Actor.Role.USER, null))
                .toList());
        for (int actor = 0; actor < ACTORS; actor++) {
            sleep.setAwake(actor, false);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {47, 48, 63, 64, 199})
    void aLoneWatcherAloneWakesAndOnlyForAChangeOfItsCell(int actor) {
        waitOn(0, actor);
        store(1, 1);
        store(0, 0);
        assertThat(awake()).isEmpty();

        store(0, 1);
        assertThat(awake()).containsExactly(actor);
    }

    @Test
    void severalLateWatchersAllWakeButNoEarlyActorAndNoneThatHasLeft() {
        waitOn(0, 3, 48, 70, 199);
        sleep.enter(100);
        sleep.leave();
        store(0, 1);

        assertThat(awake()).contains(3, 48, 70, 199).doesNotContain(0, 2, 47, 100);
    }

    @Test
    void aLateActorWhoseCellChangedDuringItsPassStaysAwake() {
        sleep.setAwake(130, true);
        sleep.enter(130);
        sleep.beginPass();
        cells.load(0);
        store(0, 1);
        sleep.enter(130);
        sleep.endPass();
        assertThat(awake()).containsExactly(130);

        sleep.beginPass();
        sleep.endPass();
        assertThat(awake()).isEmpty();
    }

    @Test
    void aSnapshotKeepsLateWatchers() {
        waitOn(0, 150);
        Memory.Snapshot asleep = memory.snapshot();
        store(0, 1);
        memory.restore(asleep);
        assertThat(awake()).isEmpty();

        store(0, 1);
        assertThat(awake()).containsExactly(150);
    }

    private void waitOn(int cell, int... actors) {
        for (int actor : actors) {
            sleep.enter(actor);
            cells.load(cell);
            sleep.block();
        }
    }

    private void store(int cell, long value) {
        sleep.enter(0);
        cells.store(cell, value);
    }

    private List<Integer> awake() {
        return IntStream.range(0, ACTORS)
                .filter(sleep.awake()::contains)
                .boxed()
                .toList();
    }
}
