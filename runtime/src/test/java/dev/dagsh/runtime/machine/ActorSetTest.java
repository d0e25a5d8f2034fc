package dev.dagsh.runtime.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActorSetTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 64, 65, 128, 200})
    void itAgreesWithASortedSet(int actors) {
        Random random = new Random(actors);
        long[] values = random.longs(actors, -1000, 1000).toArray();
        ActorSet set = new ActorSet(actors);
        ActorSet last = new ActorSet(actors);
        last.add(actors - 1);
        ActorSet rest = new ActorSet(actors);
        TreeSet<Integer> plain = new TreeSet<>();
        for (int turn = 0; turn < 300; turn++) {
            int actor = random.nextInt(actors);
            if (random.nextInt(3) > 0) {
                set.add(actor);
                plain.add(actor);
            } else {
                set.remove(actor);
                plain.remove(actor);
            }
            int asked = random.nextInt(actors);
            rest.assign(set, last);

            assertThat(IntStream.range(0, set.size()).map(set::at).boxed().toList())
                    .isEqualTo(List.copyOf(plain));
            assertThat(set.contains(asked)).isEqualTo(plain.contains(asked));
            assertThat(set.next(asked)).isEqualTo(Objects.requireNonNullElse(plain.ceiling(asked), -1));
            assertThat(set.after(asked)).isEqualTo(Objects.requireNonNullElse(plain.higher(asked), set.next(0)));
            assertThat(set.intersects(last)).isEqualTo(plain.contains(actors - 1));
            assertThat(rest.size()).isEqualTo(plain.headSet(actors - 1).size());
            plain.stream()
                    .mapToLong(member -> values[member])
                    .max()
                    .ifPresent(most -> assertThat(set.max(values)).isEqualTo(most));
        }
        set.clear();
        assertThat(set.isEmpty()).isTrue();
    }
}
