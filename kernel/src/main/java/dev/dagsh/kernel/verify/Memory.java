package dev.dagsh.kernel.verify;

import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.value.ElementType;
import dev.dagsh.kernel.value.EvaluationException;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ndarrays and fields of one run. It holds only the numbers written, so no element index is out of range. */
final class Memory {
    /** One number. {@code root} is null in a shared buffer, which its name alone identifies. */
    private record Cell(@Nullable Root root, String name, List<Long> indices, List<Long> components) {
        @Override
        public String toString() {
            return name + (indices.isEmpty() ? "[()]" : indices) + (components.isEmpty() ? "" : components);
        }
    }

    private final Noise noise;
    private final SameBuffers same;
    private final Map<Cell, Value> written = new LinkedHashMap<>();

    Memory(Noise noise, SameBuffers same) {
        this.noise = noise;
        this.same = same;
    }

    Value load(Root array, List<Long> indices, List<Long> components) {
        ElementType type = array.type().element();
        List<Long> element = element(array, indices, components);
        return Shapes.build(
                type, components, path -> type.cast(contents(cell(array, element, path), type.isInteger())));
    }

    /** A scalar stored to a vector fills it. */
    void store(Root array, List<Long> indices, List<Long> components, Value value) {
        ElementType type = array.type().element();
        List<Long> element = element(array, indices, components);
        Shapes.spread(
                type, components, type.cast(value), (path, number) -> written.put(cell(array, element, path), number));
    }

    int cellsWritten() {
        return written.size();
    }

    /** The first cell that ends up different in a split run, in words. */
    Optional<String> differenceFrom(Memory split) {
        return Stream.concat(written.entrySet().stream(), split.written.entrySet().stream())
                .flatMap(entry -> {
                    boolean integer = entry.getValue() instanceof Value.Int;
                    Value expected = contents(entry.getKey(), integer);
                    Value actual = split.contents(entry.getKey(), integer);
                    return expected.equals(actual)
                            ? Stream.empty()
                            : Stream.of(entry.getKey() + " is " + expected + " whole but " + actual + " split");
                })
                .findFirst();
    }

    private Value contents(Cell cell, boolean integer) {
        Value value = written.get(cell);
        if (value != null) {
            return value;
        }
        List<Long> place = new ArrayList<>(cell.indices);
        place.addAll(cell.components);
        return noise.contents(integer, cell.name, place);
    }

    private Cell cell(Root array, List<Long> element, List<Long> components) {
        String shared = same.sharedBuffer(array);
        return shared == null
                ? new Cell(array, array.name(), element, components)
                : new Cell(null, shared, element, components);
    }

    private static List<Long> element(Root array, List<Long> indices, List<Long> components) {
        ArrayType type = array.type();
        if (array.isStruct()) {
            throw new EvaluationException("a whole struct of " + array.name() + " is used");
        }
        if (type.rankOr(indices.size()) != indices.size()) {
            throw new EvaluationException(array.name() + " has " + type.rankOr(0) + " dimensions but is given "
                    + indices.size() + " indices");
        }
        Shapes.requireComponent(array.name(), type.element(), components);
        if (!type.clamped()) {
            return indices;
        }
        return IntStream.range(0, indices.size())
                .mapToObj(axis -> Math.max(0, Math.min(indices.get(axis), type.extent(axis) - 1)))
                .toList();
    }
}
