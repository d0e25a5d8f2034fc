package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * Two accesses that share an element, at least one a write, by tasks with no path between them.
 *
 * @param certain false if the overlap test ran out of its budget, so that they may share none
 */
public record Race(Access earlier, Access later, boolean certain) {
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

    /** The first race of two tasks through arguments that pass the test, and a certain one if there is any. */
    static Optional<Race> between(Task earlier, Task later, BiPredicate<Argument, Argument> test) {
        Race undecided = null;
        for (Argument second : later.arguments()) {
            for (Argument first : earlier.arguments()) {
                if (!Access.touches(earlier, first) || !Access.touches(later, second) || !test.test(first, second)) {
                    continue;
                }
                ExactOverlap.Answer answer = conflict(first, second);
                Race race = new Race(
                        new Access(earlier, first.tag(), first.view()),
                        new Access(later, second.tag(), second.view()),
                        answer == ExactOverlap.Answer.SHARED);
                if (race.certain) {
                    return Optional.of(race);
                }
                undecided = undecided == null && answer == ExactOverlap.Answer.UNDECIDED ? race : undecided;
            }
        }
        return Optional.ofNullable(undecided);
    }

    private static ExactOverlap.Answer conflict(Argument first, Argument second) {
        return (first.tag().writes() || second.tag().writes())
                        && first.view().tensor().equals(second.view().tensor())
                ? new ExactOverlap().between(first.view(), second.view())
                : ExactOverlap.Answer.APART;
    }

    public Kind kind() {
        return Kind.of(earlier.tag().writes(), later.tag().writes());
    }

    /** Whether the later access is a {@code get} or a {@code put}, and so of no task of that graph. */
    public boolean isWithCall(Graph graph) {
        return graph.indexOf(later.task().name()) < 0;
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
        if (!certain) {
            return first + " " + earlier.verb() + " " + earlier.view() + " and " + second + " " + later.verb() + " "
                    + later.view() + ", which may overlap";
        }
        return kind() == Kind.WRITE_AFTER_WRITE
                ? first + " and " + second + " both write " + region()
                : first + " " + earlier.verb() + " and " + second + " " + later.verb() + " " + region();
    }
}
