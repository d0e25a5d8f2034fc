package dev.dagsh.runtime.tensor;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TensorMapTest {
    private record Entry(int key, View view, int number) {}

    @Property(tries = 150, seed = "1")
    void findsExactlyWhatAScanOfAListFinds(@ForAll long seed) {
        Random random = new Random(seed);
        RandomViews views = new RandomViews(random);
        boolean sliding = random.nextInt(4) == 0;
        TensorMap map = new TensorMap();
        List<Entry> newestFirst = new ArrayList<>();
        IntArrayList found = new IntArrayList();
        for (int step = 0; step < 400; step++) {
            int key = random.nextInt(8) / 7;
            View view = sliding ? window(views.tensor(), random) : views.next();
            int action = random.nextInt(100);
            if (action < 45) {
                map.insert(key, view, step);
                newestFirst.add(0, new Entry(key, view, step));
                continue;
            }
            Predicate<Entry> wanted;
            if (action < 80) {
                map.lookup(key, view, found);
                wanted = entry -> Overlap.of(view, entry.view()) != Overlap.NONE;
            } else if (action < 99) {
                map.removeCovered(key, view, found);
                wanted = entry -> Overlap.of(view, entry.view()) == Overlap.COVERED;
            } else {
                int modulus = 1 + random.nextInt(3);
                map.remove(key, number -> number % modulus == 0, found);
                wanted = entry -> entry.number() % modulus == 0;
            }
            List<Entry> expected = newestFirst.stream()
                    .filter(wanted.and(entry -> entry.key() == key))
                    .toList();
            assertThat(found.toIntArray())
                    .isEqualTo(expected.stream().mapToInt(Entry::number).toArray());
            if (action >= 80) {
                newestFirst.removeAll(expected);
            }
        }
    }

    /** Nearly of one width, so that many share a cell and few cover another. */
    private static View window(Tensor tensor, Random random) {
        long[] shape = {40 + random.nextInt(2) * random.nextInt(4)};
        return View.strided(tensor, tensor.dtype(), 0, random.nextInt(50), shape, new long[] {1});
    }
}
