package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.tensor.Tensor;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import org.graalvm.polyglot.Value;

/** Reads the {@code data} of a tensor: a number, or an array or typed array of numbers, flat or nested. */
final class TensorData {
    private static final int MOST_LEVELS = 5;

    private TensorData() {}

    static double[] read(Value data) {
        DoubleList elements = new DoubleArrayList();
        add(data, 0, elements);
        return elements.toDoubleArray();
    }

    private static void add(Value value, int level, DoubleList elements) {
        if (value.hasArrayElements() && level < MOST_LEVELS) {
            for (long i = 0; i < value.getArraySize(); i++) {
                add(value.getArrayElement(i), level + 1, elements);
            }
        } else if (elements.size() == Tensor.MAX_VALUES) {
            throw new BadInputException("data is past the limit of " + Tensor.MAX_VALUES + " elements");
        } else if (value.isBoolean()) {
            elements.add(value.asBoolean() ? 1 : 0);
        } else if (value.fitsInDouble()) {
            elements.add(value.asDouble());
        } else {
            String found = value.isString() ? "a string" : value.isNull() ? value.toString() : "no number";
            throw new BadInputException(
                    "data is a number or an array of numbers, but its element " + elements.size() + " is " + found);
        }
    }
}
