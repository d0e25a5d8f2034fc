package dev.dagsh.kernel.value;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** A number, a symbol, or a list of values. A vector is a list of numbers, and a matrix a list of rows. */
public sealed interface Value {
    static Value of(boolean truth) {
        return new Int(truth ? 1 : 0);
    }

    double asDouble();

    /** A real number is cut toward zero. */
    long asLong();

    default boolean isTrue() {
        return asDouble() != 0;
    }

    /** How many numbers and lists it is made of. */
    default int size() {
        return 1;
    }

    default List<Value> items() {
        throw new EvaluationException("unknown element shape: a scalar is used as a vector");
    }

    default Value item(long index) {
        if (index < 0 || index >= items().size()) {
            throw new EvaluationException("a value of " + items().size() + " components has no component " + index);
        }
        return items().get((int) index);
    }

    /** Its numbers, in order. */
    default List<Value> numbers() {
        return List.of(this);
    }

    /** Applies a function to each number. */
    default Value map(UnaryOperator<Value> function) {
        return function.apply(this);
    }

    /** Combines two values number by number. A scalar goes with every number of the other. */
    default Value zip(Value other, BinaryOperator<Value> function) {
        if (!(this instanceof Items)) {
            return other.map(number -> function.apply(this, number));
        }
        if (!(other instanceof Items)) {
            return map(number -> function.apply(number, other));
        }
        if (items().size() != other.items().size()) {
            throw new EvaluationException(
                    "values of " + items().size() + " and " + other.items().size() + " components are combined");
        }
        List<Value> combined = new ArrayList<>();
        for (int i = 0; i < items().size(); i++) {
            combined.add(item(i).zip(other.item(i), function));
        }
        return new Items(combined);
    }

    record Int(long value) implements Value {
        @Override
        public double asDouble() {
            return (double) value;
        }

        @Override
        public long asLong() {
            return value;
        }

        @Override
        public String toString() {
            return Long.toString(value);
        }
    }

    /** As in any record, NaN equals NaN. */
    record Real(double value) implements Value {
        @Override
        public double asDouble() {
            return value;
        }

        @Override
        public long asLong() {
            return (long) value;
        }

        @Override
        public String toString() {
            return Double.toString(value);
        }
    }

    /** A string, {@code None} or a member of an enum, as it is written. It can only be tested and compared. */
    record Symbol(String text) implements Value {
        public static final Symbol NONE = new Symbol("None");

        public static Symbol ofString(String content) {
            return new Symbol("'" + content + "'");
        }

        @Override
        public double asDouble() {
            throw new EvaluationException(text + " is used as a number");
        }

        @Override
        public long asLong() {
            return (long) asDouble();
        }

        @Override
        public boolean isTrue() {
            return !equals(NONE) && !text.equals("''");
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** A list. It is bounded, since {@code v = [v, v]} in a loop would double it each time. */
    final class Items implements Value {
        static final int MAX_SIZE = 100_000;
        private static final int MAX_DEPTH = 200;

        private final List<Value> items;
        private final int size;
        private final int depth;

        public Items(List<Value> items) {
            long total = 1;
            int deepest = 0;
            for (Value item : items) {
                total += item.size();
                deepest = Math.max(deepest, item instanceof Items inner ? inner.depth : 0);
            }
            if (total > MAX_SIZE || deepest >= MAX_DEPTH) {
                throw tooLarge();
            }
            this.items = List.copyOf(items);
            this.size = (int) total;
            this.depth = deepest + 1;
        }

        static EvaluationException tooLarge() {
            return new EvaluationException("a list or matrix grows too large");
        }

        @Override
        public double asDouble() {
            throw new EvaluationException("unknown element shape: a vector is used as a scalar");
        }

        @Override
        public long asLong() {
            return (long) asDouble();
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public List<Value> items() {
            return items;
        }

        @Override
        public List<Value> numbers() {
            List<Value> numbers = new ArrayList<>();
            items.forEach(item -> numbers.addAll(item.numbers()));
            return numbers;
        }

        @Override
        public Value map(UnaryOperator<Value> function) {
            List<Value> mapped = new ArrayList<>();
            for (Value item : items) {
                mapped.add(item.map(function));
            }
            return new Items(mapped);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Items list && items.equals(list.items);
        }

        @Override
        public int hashCode() {
            return items.hashCode();
        }

        @Override
        public String toString() {
            return items.toString();
        }
    }
}
