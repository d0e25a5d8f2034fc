package dev.dagsh.simulator.search.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StretchesTest {
    @Test
    void everyParcelIsTakenOnceBeforeAnybodyIsSentAway() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            List<Integer> parcels =
                    IntStream.range(0, random.nextInt(40)).boxed().toList();
            int members = 1 + random.nextInt(6);
            int busiest = random.nextInt(members);
            Stretches<Integer> stretches = new Stretches<>(parcels, members);
            List<Integer> taken = new ArrayList<>();
            while (taken.size() < parcels.size()) {
                taken.add(stretches.take(random.nextBoolean() ? busiest : random.nextInt(members)));
            }
            assertThat(taken).containsExactlyInAnyOrderElementsOf(parcels);
            assertThat(IntStream.range(0, members).mapToObj(stretches::take)).containsOnlyNulls();
        }
    }

    @Test
    void aMemberTakesItsOwnStretchInOrderAndThenTheFarHalfOfAnother() {
        Stretches<Integer> stretches = new Stretches<>(List.of(0, 1, 2, 3, 4, 5, 6, 7), 2);
        assertThat(IntStream.range(0, 6).mapToObj(turn -> stretches.take(1))).containsExactly(4, 5, 6, 7, 2, 3);
    }
}
