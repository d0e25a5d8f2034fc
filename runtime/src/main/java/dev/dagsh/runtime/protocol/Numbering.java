package dev.dagsh.runtime.protocol;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;

/**
 * Gives equal values one number, so that a value of any size fits in a cell. Threads share it, so which value gets
 * which number is a matter of chance: compare numbers, and never order them.
 */
final class Numbering<T> {
    private static final int BYTES_PER_ENTRY = 64;

    private final Map<T, Integer> numbers = new ConcurrentHashMap<>();
    private final ToLongFunction<T> size;
    private volatile Object[] values = new Object[16];
    private long bytes;

    /** @param zero the value that a fresh cell holds */
    Numbering(T zero, ToLongFunction<T> size) {
        this.size = size;
        add(zero);
    }

    int numberOf(T value) {
        Integer known = numbers.get(value);
        return known == null ? add(value) : known;
    }

    @SuppressWarnings("unchecked") // Only add fills the array.
    T valueOf(long number) {
        return (T) values[(int) number];
    }

    synchronized long bytes() {
        return bytes;
    }

    private synchronized int add(T value) {
        Integer known = numbers.get(value);
        if (known != null) {
            return known;
        }
        int number = numbers.size();
        Object[] room = number < values.length ? values : Arrays.copyOf(values, 2 * number);
        room[number] = value;
        values = room;
        numbers.put(value, number);
        bytes += BYTES_PER_ENTRY + size.applyAsLong(value);
        return number;
    }
}
