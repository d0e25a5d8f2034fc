package dev.dagsh.kernel.value;

import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The type of an array element or a value.
 *
 * @param scalar such as {@code f32} or {@code u1}
 * @param shape empty for a scalar, a length for a vector, rows and columns for a matrix; 0 stands for an unknown one
 */
public record ElementType(String scalar, List<Integer> shape) {
    public static final ElementType F32 = new ElementType("f32", List.of());
    public static final ElementType I32 = new ElementType("i32", List.of());

    public boolean isInteger() {
        return !scalar.startsWith("f");
    }

    /** How many numbers a value of this type has. */
    public int numbers() {
        return shape.stream().reduce(1, (a, b) -> a * b);
    }

    /** Converts each number of a value, and keeps the value's shape. */
    public Value cast(Value value) {
        return value.map(number -> scalar.equals("u1")
                ? Value.of(number.isTrue())
                : isInteger() ? new Value.Int(number.asLong()) : new Value.Real(number.asDouble()));
    }

    /** Calls the type: {@code int(x)}, {@code vec3(0)} or {@code vec3(xy, 1)}. */
    Value construct(List<Value> arguments) {
        if (shape.isEmpty() && arguments.size() == 1) {
            return cast(arguments.get(0));
        }
        List<Value> numbers = cast(new Value.Items(arguments)).numbers();
        if (numbers() == 0 || (numbers.size() != 1 && numbers.size() != numbers())) {
            throw new EvaluationException(
                    "unknown element shape: " + numbers.size() + " numbers do not make a " + this);
        }
        return fill(
                0, numbers.size() == 1 ? Stream.generate(() -> numbers.get(0)).iterator() : numbers.iterator());
    }

    private Value fill(int axis, Iterator<Value> numbers) {
        return axis == shape.size() ? numbers.next() : Matrices.tabulate(shape.get(axis), i -> fill(axis + 1, numbers));
    }

    @Override
    public String toString() {
        return shape.isEmpty() ? scalar : scalar + shape;
    }
}
