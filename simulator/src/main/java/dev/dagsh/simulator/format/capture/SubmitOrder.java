package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Puts producers before their consumers. Tasks that are already in such an order stay as they are. */
final class SubmitOrder {
    private static final int MOST_NAMED = 8;

    private SubmitOrder() {}

    /** Orders tasks 0 to {@code count - 1}, or refuses and names a cycle. */
    static IntList of(int count, IntFunction<int[]> producers, IntFunction<String> names) {
        IntList order = new IntArrayList(count);
        boolean[] placed = new boolean[count];
        int[] nextProducer = new int[count];
        int[][] whileOnPath = new int[count][];
        IntArrayList path = new IntArrayList();
        for (int root = 0; root < count; root++) {
            if (!placed[root]) {
                path.push(root);
                whileOnPath[root] = producers.apply(root);
            }
            while (!path.isEmpty()) {
                int task = path.topInt();
                if (nextProducer[task] == whileOnPath[task].length) {
                    placed[task] = true;
                    order.add(path.popInt());
                    continue;
                }
                int producer = whileOnPath[task][nextProducer[task]++];
                if (whileOnPath[producer] == null) {
                    path.push(producer);
                    whileOnPath[producer] = producers.apply(producer);
                } else if (!placed[producer]) {
                    throw cycle(path.subList(path.indexOf(producer), path.size()), names);
                }
            }
        }
        return order;
    }

    /** Each task on the path waits for the next, and the last for the first. */
    private static BadInputException cycle(IntList path, IntFunction<String> names) {
        List<String> waiting =
                path.intStream().limit(MOST_NAMED).mapToObj(names).toList();
        String rest = path.size() > MOST_NAMED ? "... (" + path.size() + " tasks in all), which waits for " : "";
        return new BadInputException("the edges form a cycle: "
                + waiting.stream().map(name -> name + " waits for ").collect(Collectors.joining())
                + rest
                + waiting.get(0));
    }
}
