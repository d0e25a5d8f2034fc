package dev.dagsh.kernel.value;

import static dev.dagsh.kernel.value.Operator.ADD;
import static dev.dagsh.kernel.value.Operator.DIVIDE;
import static dev.dagsh.kernel.value.Operator.MULTIPLY;
import static dev.dagsh.kernel.value.Operator.SUBTRACT;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Linear algebra on small vectors and matrices. */
final class Matrices {
    private static final int MAX_FACTOR_SIZE = 1_100;
    private static final int MAX_SIDE = 256;

    private Matrices() {}

    static Value tabulate(int length, IntFunction<Value> item) {
        return new Value.Items(IntStream.range(0, length).mapToObj(item).toList());
    }

    /** A number of rows or columns. */
    static int size(Value size) {
        if (size.asLong() < 1 || size.asLong() > MAX_SIDE) {
            throw new EvaluationException("unknown element shape: a vector of " + size + " components");
        }
        return (int) size.asLong();
    }

    static Value sum(Value value) {
        return value.numbers().stream().reduce(new Value.Int(0), ADD::apply);
    }

    static Value dot(Value a, Value b) {
        return sum(MULTIPLY.apply(a, b));
    }

    /** The length, with the square of it first raised by {@code epsilon}. */
    static Value norm(Value value, double epsilon) {
        return new Value.Real(Math.sqrt(dot(value, value).asDouble() + epsilon));
    }

    static Value normalized(Value value, double epsilon) {
        return DIVIDE.apply(value, new Value.Real(norm(value, 0).asDouble() + epsilon));
    }

    static Value cross(Value a, Value b) {
        return a.items().size() == 2 ? minor(a, b, 0, 1) : tabulate(3, i -> minor(a, b, (i + 1) % 3, (i + 2) % 3));
    }

    static Value transpose(Value matrix) {
        if (!isMatrix(matrix)) {
            return new Value.Items(List.of(matrix));
        }
        int rows = matrix.items().size();
        return tabulate(
                matrix.item(0).items().size(),
                column -> tabulate(rows, row -> matrix.item(row).item(column)));
    }

    static Value trace(Value matrix) {
        return sum(tabulate(matrix.items().size(), i -> matrix.item(i).item(i)));
    }

    static Value product(Value left, Value right) {
        if (Math.max(left.size(), right.size()) > MAX_FACTOR_SIZE) {
            throw Value.Items.tooLarge();
        }
        if (isMatrix(left)) {
            return tabulate(left.items().size(), row -> product(left.item(row), right));
        }
        if (!isMatrix(right)) {
            return dot(left, right);
        }
        Value columns = transpose(right);
        return tabulate(columns.items().size(), column -> dot(left, columns.item(column)));
    }

    private static boolean isMatrix(Value value) {
        return value.item(0) instanceof Value.Items;
    }

    private static Value minor(Value a, Value b, int i, int j) {
        return SUBTRACT.apply(MULTIPLY.apply(a.item(i), b.item(j)), MULTIPLY.apply(a.item(j), b.item(i)));
    }
}
