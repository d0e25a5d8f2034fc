package dev.dagsh.kernel.value;

import dev.dagsh.kernel.value.Value.Items;
import java.util.List;
import java.util.function.Function;

/** A pure function of values. Operations with one {@code name} compute the same thing, so it can go in a cache key. */
public record Operation(String name, int fewest, int most, Function<List<Value>, Value> function) {
    static final int ANY = Integer.MAX_VALUE;

    /** {@code [a, b]} or {@code (a, b)}. */
    public static final Operation LIST = new Operation("list", 0, ANY, Items::new);

    /** {@code qd.Vector(list)} or {@code qd.Matrix(list)}. */
    public static final Operation VECTOR =
            new Operation("vector", 1, 1, v -> new Items(v.get(0).items()));

    /** {@code list * count}. */
    public static final Operation REPEAT = new Operation("repeat", 2, 2, Operation::repeat);

    /** {@code value[i, j]}. */
    public static final Operation ITEM = new Operation("item", 1, ANY, Operation::item);

    /** A condition and two choices. */
    public static final Operation SELECT = new Operation("select", 3, 3, v -> select(v.get(0), v.get(1), v.get(2)));

    public static final Operation NOT = unary("not");

    /** {@code vector.fill(number)}. */
    public static final Operation FILL =
            new Operation("fill", 2, 2, v -> v.get(0).map(number -> v.get(1)));

    public static Operation unary(String operator) {
        return new Operation(
                "unary " + operator,
                1,
                1,
                v -> v.get(0).map(number -> switch (operator) {
                    case "-" -> Operator.MULTIPLY.apply(new Value.Int(-1), number);
                    case "~" -> new Value.Int(~number.asLong());
                    case "not" -> Value.of(!number.isTrue());
                    default -> number;
                }));
    }

    public static Operation binary(Operator operator) {
        return new Operation(operator.name(), 2, 2, v -> operator.apply(v.get(0), v.get(1)));
    }

    /** {@code a < b <= c}. */
    public static Operation comparisons(List<Operator> operators) {
        return new Operation("compare " + operators, 0, ANY, v -> {
            Value all = Value.of(true);
            for (int i = 0; i < operators.size(); i++) {
                all = Operator.AND.apply(all, operators.get(i).apply(v.get(i), v.get(i + 1)));
            }
            return all;
        });
    }

    public static Operation cast(ElementType type) {
        return new Operation("cast " + type.scalar(), 1, 1, v -> type.cast(v.get(0)));
    }

    public static Operation constructor(ElementType type) {
        return type.shape().isEmpty() ? cast(type) : new Operation("new " + type, 1, ANY, type::construct);
    }

    /** A function that is known to be pure, which is all that the analysis needs. */
    public static Operation unevaluated(String name) {
        return new Operation(name, 0, ANY, v -> {
            throw new EvaluationException("unevaluated function " + name);
        });
    }

    public boolean is(Operation other) {
        return name.equals(other.name);
    }

    public boolean takes(int count) {
        return count >= fewest && count <= most;
    }

    public Value apply(List<Value> arguments) {
        return function.apply(arguments);
    }

    private static Value repeat(List<Value> arguments) {
        List<Value> items = arguments.get(0).items();
        long count = Math.max(0, arguments.get(1).asLong());
        if (count > Items.MAX_SIZE || count * items.size() > Items.MAX_SIZE) {
            throw Items.tooLarge();
        }
        return Matrices.tabulate((int) count * items.size(), i -> items.get(i % items.size()));
    }

    private static Value item(List<Value> arguments) {
        Value result = arguments.get(0);
        for (Value index : arguments.subList(1, arguments.size())) {
            result = result.item(
                    index.asLong() < 0 ? index.asLong() + result.items().size() : index.asLong());
        }
        return result;
    }

    private static Value select(Value condition, Value then, Value otherwise) {
        if (!(condition instanceof Items)) {
            return condition.isTrue() ? then : otherwise;
        }
        return Matrices.tabulate(
                condition.items().size(),
                i -> select(
                        condition.item(i),
                        then instanceof Items ? then.item(i) : then,
                        otherwise instanceof Items ? otherwise.item(i) : otherwise));
    }
}
