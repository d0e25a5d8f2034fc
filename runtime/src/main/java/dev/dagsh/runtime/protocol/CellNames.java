package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A protocol's cells, numbered in the order in which it gives them. */
public final class CellNames {
    private static final int MOST = 1024;

    private final Map<String, Long> firstValues;
    private final List<String> names;
    private final Map<String, Integer> numbers = new HashMap<>();

    public CellNames(Map<String, Long> firstValues) {
        if (firstValues.size() > MOST) {
            throw new BadInputException("a protocol has at most " + MOST + " cells, not " + firstValues.size());
        }
        this.firstValues = Collections.unmodifiableMap(new LinkedHashMap<>(firstValues));
        names = List.copyOf(firstValues.keySet());
        for (String name : names) {
            if (name.isBlank()) {
                throw new BadInputException("a cell's name cannot be blank");
            }
            numbers.put(name, numbers.size());
        }
    }

    public Map<String, Long> firstValues() {
        return firstValues;
    }

    int size() {
        return names.size();
    }

    String name(int cell) {
        return names.get(cell);
    }

    /** Refuses an unknown name. */
    public int number(String name) {
        Integer number = numbers.get(name);
        if (number == null) {
            throw new BadInputException("unknown cell '" + name + "'" + hint(name));
        }
        return number;
    }

    private String hint(String name) {
        String array = name.contains("[") ? name.substring(0, name.lastIndexOf('[')) : name;
        int length = 0;
        while (numbers.containsKey(array + "[" + length + "]")) {
            length++;
        }
        if (length > 0) {
            return "; " + array + " is the cells " + array + "[0] to " + array + "[" + (length - 1) + "]";
        }
        String nearest = Spelling.suggest(name, names);
        return nearest.isEmpty() ? "; give it a first value in cells" : nearest;
    }
}
