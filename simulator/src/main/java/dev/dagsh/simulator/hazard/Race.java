package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.function.Predicate;

/** Two accesses that share an element, at least one a write, by tasks with no path between them. */
public record Race(Access earlier, Access later) {
    /** What the later access is to the earlier. An INOUT counts as a write. */
    public enum Kind {
        WRITE_AFTER_WRITE,
        WRITE_AFTER_READ,
        READ_AFTER_WRITE;

        static Kind of(boolean earlierWrites, boolean laterWrites) {
            if (!laterWrites) {
                return READ_AFTER_WRITE;
            }
            return earlierWrites ? WRITE_AFTER_WRITE : WRITE_AFTER_READ;
        }

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    /** The first race of two tasks that are known to have one on a tensor that passes the test. */
    static Race between(Task earlier, Task later, Predicate<Tensor> test) {
        for (Argument second : later.arguments()) {
            for (Argument first : earlier.arguments()) {
                if (conflict(first, second) && test.test(first.view().tensor())) {
                    return new Race(
                            new Access(earlier, first.tag(), first.view()),
                            new Access(later, second.tag(), second.view()));
                }
            }
        }
        throw new IllegalArgumentException(earlier.name() + " and " + later.name() + " do not race");
    }

    private static boolean conflict(Argument first, Argument second) {
        return Access.counts(first)
                && Access.counts(second)
                && (first.tag().writes() || second.tag().writes())
                && first.view().tensor().equals(second.view().tensor())
                && ExactOverlap.between(first.view(), second.view());
    }

    public Kind kind() {
        return Kind.of(earlier.tag().writes(), later.tag().writes());
    }

    public Tensor tensor() {
        return later.view().tensor();
    }

    /** The elements that both touch, in words. */
    public String region() {
        return SharedRegion.describe(earlier.view(), later.view());
    }

    /** Whether the later write would look up the earlier one if it were tagged INOUT. */
    public boolean lacksLookup() {
        return kind() == Kind.WRITE_AFTER_WRITE && !later.tag().reads();
    }

    /** Such as {@code A and B both write K}, or {@code A reads and B writes K[0:8, :]}. */
    @Override
    public String toString() {
        String first = earlier.task().label();
        String second = later.task().label();
        return kind() == Kind.WRITE_AFTER_WRITE
                ? first + " and " + second + " both write " + region()
                : first + " " + earlier.verb() + " and " + second + " " + later.verb() + " " + region();
    }
}
