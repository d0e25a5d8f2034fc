package dev.dagsh.kernel.verify;

import dev.dagsh.kernel.value.ElementType;
import dev.dagsh.kernel.value.EvaluationException;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Goes between a value and its numbers. A path is the component indices that lead to a part of a value. */
final class Shapes {
    private Shapes() {}

    static void requireComponent(String name, ElementType type, List<Long> path) {
        if (path.size() > type.shape().size() || type.shape().contains(0)) {
            throw new EvaluationException("unknown element shape of " + name);
        }
        for (int axis = 0; axis < path.size(); axis++) {
            if (path.get(axis) < 0 || path.get(axis) >= type.shape().get(axis)) {
                throw new EvaluationException("an element of " + name + " has no component " + path);
            }
        }
    }

    /** Assembles the part of a value at a path from its numbers. */
    static Value build(ElementType type, List<Long> path, Function<List<Long>, Value> number) {
        if (path.size() == type.shape().size()) {
            return number.apply(path);
        }
        List<Value> items = new ArrayList<>();
        for (int i = 0; i < type.shape().get(path.size()); i++) {
            items.add(build(type, extended(path, i), number));
        }
        return new Value.Items(items);
    }

    /** Hands out the numbers of the part at a path. */
    static void spread(ElementType type, List<Long> path, Value value, BiConsumer<List<Long>, Value> sink) {
        boolean scalar = !(value instanceof Value.Items);
        if (scalar && path.size() == type.shape().size()) {
            sink.accept(path, value);
            return;
        }
        if (!scalar
                && (path.size() == type.shape().size()
                        || value.items().size() != type.shape().get(path.size()))) {
            throw new EvaluationException(
                    "unknown element shape: " + value.items().size() + " components are stored to a " + type);
        }
        for (int i = 0; i < type.shape().get(path.size()); i++) {
            spread(type, extended(path, i), scalar ? value : value.item(i), sink);
        }
    }

    /** A copy of a value with the part at a path replaced. */
    static Value replace(Value whole, List<Long> path, Value part) {
        if (path.isEmpty()) {
            return part;
        }
        Value replaced = replace(whole.item(path.get(0)), path.subList(1, path.size()), part);
        List<Value> items = new ArrayList<>(whole.items());
        items.set(path.get(0).intValue(), replaced);
        return new Value.Items(items);
    }

    private static List<Long> extended(List<Long> path, long index) {
        List<Long> longer = new ArrayList<>(path);
        longer.add(index);
        return longer;
    }
}
