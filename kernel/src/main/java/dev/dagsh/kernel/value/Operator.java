package dev.dagsh.kernel.value;

import dev.dagsh.kernel.value.Value.Int;
import dev.dagsh.kernel.value.Value.Real;
import java.util.Arrays;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;

/** The binary operators, computed in {@code long} and {@code double} with Python's rounding. */
public enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    FLOOR_DIVIDE("//"),
    MODULO("%"),
    POWER("**"),
    MATRIX_MULTIPLY("@"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    BIT_AND("&"),
    BIT_OR("|"),
    BIT_XOR("^"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    EQUAL("=="),
    UNEQUAL("!="),
    AND("and"),
    OR("or"),
    MIN("min"),
    MAX("max");

    private static final Map<String, Operator> BY_SYMBOL = Arrays.stream(values())
            .collect(Collectors.toUnmodifiableMap(operator -> operator.symbol, operator -> operator));

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    public static Operator of(String symbol) {
        Operator operator = BY_SYMBOL.get(symbol);
        if (operator == null) {
            throw new IllegalArgumentException("no operator " + symbol);
        }
        return operator;
    }

    public String symbol() {
        return symbol;
    }

    public boolean isComparison() {
        return compareTo(LESS) >= 0 && compareTo(UNEQUAL) <= 0;
    }

    public Value apply(Value left, Value right) {
        return this == MATRIX_MULTIPLY ? Matrices.product(left, right) : left.zip(right, this::onNumbers);
    }

    private Value onNumbers(Value a, Value b) {
        return switch (this) {
            case ADD -> either(a, b, Long::sum, Double::sum);
            case SUBTRACT -> either(a, b, (x, y) -> x - y, (x, y) -> x - y);
            case MULTIPLY, MATRIX_MULTIPLY -> either(a, b, (x, y) -> x * y, (x, y) -> x * y);
            case DIVIDE -> new Real(a.asDouble() / b.asDouble());
            case FLOOR_DIVIDE -> either(a, b, (x, y) -> y == 0 ? 0 : Math.floorDiv(x, y), (x, y) -> Math.floor(x / y));
            case MODULO ->
                either(a, b, (x, y) -> y == 0 ? 0 : Math.floorMod(x, y), (x, y) -> x - y * Math.floor(x / y));
            case POWER -> power(a, b);
            case SHIFT_LEFT -> new Int(b.asLong() >= Long.SIZE ? 0 : a.asLong() << b.asLong());
            case SHIFT_RIGHT -> new Int(a.asLong() >> Math.min(b.asLong(), Long.SIZE - 1));
            case BIT_AND -> new Int(a.asLong() & b.asLong());
            case BIT_OR -> new Int(a.asLong() | b.asLong());
            case BIT_XOR -> new Int(a.asLong() ^ b.asLong());
            case LESS -> Value.of(less(a, b));
            case AT_MOST -> Value.of(less(a, b) || equal(a, b));
            case GREATER -> Value.of(less(b, a));
            case AT_LEAST -> Value.of(less(b, a) || equal(a, b));
            case EQUAL -> Value.of(equal(a, b));
            case UNEQUAL -> Value.of(!equal(a, b));
            case AND -> a.isTrue() ? b : a;
            case OR -> a.isTrue() ? a : b;
            case MIN -> either(a, b, Math::min, Math::min);
            case MAX -> either(a, b, Math::max, Math::max);
        };
    }

    private static Value either(Value a, Value b, LongBinaryOperator integers, DoubleBinaryOperator reals) {
        return areIntegers(a, b)
                ? new Int(integers.applyAsLong(a.asLong(), b.asLong()))
                : new Real(reals.applyAsDouble(a.asDouble(), b.asDouble()));
    }

    private static boolean areIntegers(Value a, Value b) {
        return a instanceof Int && b instanceof Int;
    }

    private static boolean less(Value a, Value b) {
        return areIntegers(a, b) ? a.asLong() < b.asLong() : a.asDouble() < b.asDouble();
    }

    private static boolean equal(Value a, Value b) {
        if (a instanceof Value.Symbol || b instanceof Value.Symbol) {
            return a.equals(b);
        }
        return areIntegers(a, b) ? a.asLong() == b.asLong() : a.asDouble() == b.asDouble();
    }

    /** An integer if both are and a {@code long} holds the result. */
    private static Value power(Value base, Value exponent) {
        double real = StrictMath.pow(base.asDouble(), exponent.asDouble());
        if (!areIntegers(base, exponent) || exponent.asLong() < 0 || Math.abs(real) >= 0x1p63) {
            return new Real(real);
        }
        long result = 1;
        long square = base.asLong();
        for (long bits = exponent.asLong(); bits > 0; bits >>= 1) {
            result *= (bits & 1) == 1 ? square : 1;
            square *= square;
        }
        return new Int(result);
    }
}
