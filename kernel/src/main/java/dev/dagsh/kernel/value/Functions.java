package dev.dagsh.kernel.value;

import dev.dagsh.kernel.value.Value.Real;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The pure functions and methods of Quadrants that have a value here. */
public final class Functions {
    private Functions() {}

    /** The function {@code qd.NAME}, or null. */
    public static @Nullable Operation function(String name) {
        return switch (name) {
            case "abs" -> one(name, value -> value.map(x -> Operator.MAX.apply(x, negative(x))));
            case "min", "max" -> new Operation(name, 1, Operation.ANY, v -> extreme(Operator.of(name), v));
            case "sqrt" -> real(name, StrictMath::sqrt);
            case "rsqrt" -> real(name, x -> 1 / StrictMath.sqrt(x));
            case "sin" -> real(name, StrictMath::sin);
            case "cos" -> real(name, StrictMath::cos);
            case "tan" -> real(name, StrictMath::tan);
            case "asin" -> real(name, StrictMath::asin);
            case "acos" -> real(name, StrictMath::acos);
            case "tanh" -> real(name, StrictMath::tanh);
            case "exp" -> real(name, StrictMath::exp);
            case "log" -> real(name, StrictMath::log);
            case "floor" -> real(name, Math::floor);
            case "ceil" -> real(name, Math::ceil);
            case "round" -> real(name, x -> Math.copySign(Math.floor(Math.abs(x) + 0.5), x));
            case "atan2" ->
                two(name, (a, b) -> a.zip(b, (y, x) -> new Real(StrictMath.atan2(y.asDouble(), x.asDouble()))));
            case "pow" -> two(name, Operator.POWER::apply);
            case "select" -> Operation.SELECT;
            case "Vector", "Matrix" -> Operation.VECTOR;
            default -> null;
        };
    }

    /** The method {@code value.NAME}, whose first argument is the value, or null. */
    public static @Nullable Operation method(String name) {
        return switch (name) {
            case "norm" -> new Operation(name, 1, 2, v -> Matrices.norm(v.get(0), epsilon(v)));
            case "normalized" -> new Operation(name, 1, 2, v -> Matrices.normalized(v.get(0), epsilon(v)));
            case "norm_sqr" -> one(name, value -> Matrices.dot(value, value));
            case "dot" -> two(name, Matrices::dot);
            case "cross" -> two(name, Matrices::cross);
            case "sum" -> one(name, Matrices::sum);
            case "transpose" -> one(name, Matrices::transpose);
            case "trace" -> one(name, Matrices::trace);
            default -> null;
        };
    }

    /** The function {@code qd.math.NAME}, or null. */
    public static @Nullable Operation math(String name) {
        return switch (name) {
            case "dot", "cross" -> method(name);
            case "length" -> method("norm");
            case "normalize" -> method("normalized");
            case "clamp" ->
                new Operation(name, 3, 3, v -> Operator.MAX.apply(v.get(1), Operator.MIN.apply(v.get(2), v.get(0))));
            default -> function(name);
        };
    }

    /** What {@code qd.atomic_NAME} stores, given the old value and its arguments; or null. */
    public static @Nullable Operation atomic(String name) {
        return switch (name) {
            case "add" -> Operation.binary(Operator.ADD);
            case "sub" -> Operation.binary(Operator.SUBTRACT);
            case "mul" -> Operation.binary(Operator.MULTIPLY);
            case "min" -> Operation.binary(Operator.MIN);
            case "max" -> Operation.binary(Operator.MAX);
            case "and" -> Operation.binary(Operator.BIT_AND);
            case "or" -> Operation.binary(Operator.BIT_OR);
            case "xor" -> Operation.binary(Operator.BIT_XOR);
            case "exchange" -> two(name, (old, next) -> next);
            case "cas" ->
                new Operation(
                        name,
                        3,
                        3,
                        v -> v.get(Operator.EQUAL.apply(v.get(0), v.get(1)).isTrue() ? 2 : 0));
            default -> null;
        };
    }

    /** {@code zero}, {@code one} or {@code identity}, as a function of one or two sizes. */
    public static Operation filled(String name) {
        return new Operation(name, 1, 2, sizes -> {
            int rows = Matrices.size(sizes.get(0));
            int columns = Matrices.size(sizes.get(sizes.size() - 1));
            if (name.equals("identity")) {
                return Matrices.tabulate(rows, row -> Matrices.tabulate(columns, column -> Value.of(row == column)));
            }
            Value number = Value.of(name.equals("one"));
            Value row = Matrices.tabulate(columns, column -> number);
            return sizes.size() == 1 ? row : Matrices.tabulate(rows, unused -> row);
        });
    }

    private static Value negative(Value number) {
        return Operator.SUBTRACT.apply(new Value.Int(0), number);
    }

    private static Value extreme(Operator operator, List<Value> arguments) {
        List<Value> candidates = arguments.size() == 1 ? arguments.get(0).numbers() : arguments;
        return candidates.stream()
                .reduce(operator::apply)
                .orElseThrow(() -> new EvaluationException("an empty list has no least or greatest item"));
    }

    private static double epsilon(List<Value> arguments) {
        return arguments.size() > 1 ? arguments.get(1).asDouble() : 0;
    }

    private static Operation real(String name, DoubleUnaryOperator function) {
        return one(name, value -> value.map(number -> new Real(function.applyAsDouble(number.asDouble()))));
    }

    private static Operation one(String name, UnaryOperator<Value> function) {
        return new Operation(name, 1, 1, v -> function.apply(v.get(0)));
    }

    private static Operation two(String name, BinaryOperator<Value> function) {
        return new Operation(name, 2, 2, v -> function.apply(v.get(0), v.get(1)));
    }
}
