package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.protocol.Code.Answer;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a condition has answered, as a decision tree. Which cell it reads next follows from the values so far, so an
 * answer holds wherever those values recur, whatever the other cells hold.
 */
final class Answers {
    private static final int BYTES_PER_BRANCH = 200;

    /** @param cells those that it read, in order */
    record Known(Answer answer, List<Integer> cells) {}

    /** A fork on a cell's value, or else a leaf. */
    private record Branch(
            int cell, Map<Object, Branch> byValue, @Nullable Known known) {}

    private final Code.Condition condition;
    /** By the outer state, or at the end by that and the actors' results. */
    private final Map<Object, Branch> roots = new ConcurrentHashMap<>();

    private final AtomicLong branches = new AtomicLong();

    Answers(Code.Condition condition) {
        this.condition = condition;
    }

    /** See {@link Code.Condition#ask}. */
    Known ask(int outer, List<Code.Stop> ends, IntToLongFunction cells) {
        Object context = ends.isEmpty() ? outer : List.of(outer, ends);
        Branch branch = condition.keepsCount() ? null : roots.get(context);
        while (branch != null && branch.known == null) {
            branch = branch.byValue.get(cells.applyAsLong(branch.cell));
        }
        if (branch != null && branch.known != null) {
            return branch.known;
        }
        IntLinkedOpenHashSet read = new IntLinkedOpenHashSet();
        Answer answer = condition.ask(outer, ends, cell -> {
            read.add(cell);
            return cells.applyAsLong(cell);
        });
        Known known = new Known(answer, List.copyOf(read));
        keep(context, known, cells);
        return known;
    }

    long bytes() {
        return branches.get() * BYTES_PER_BRANCH;
    }

    private synchronized void keep(Object context, Known known, IntToLongFunction cells) {
        Map<Object, Branch> level = roots;
        Object key = context;
        for (int cell : known.cells) {
            level = branch(level, key, new Branch(cell, new ConcurrentHashMap<>(2), null)).byValue;
            key = cells.applyAsLong(cell);
        }
        branch(level, key, new Branch(Operation.NO_CELL, Map.of(), known));
    }

    private Branch branch(Map<Object, Branch> level, Object key, Branch fresh) {
        Branch old = level.putIfAbsent(key, fresh);
        branches.addAndGet(old == null ? 1 : 0);
        return old == null ? fresh : old;
    }
}
