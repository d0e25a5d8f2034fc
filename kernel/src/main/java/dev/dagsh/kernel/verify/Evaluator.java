package dev.dagsh.kernel.verify;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Target;
import dev.dagsh.kernel.value.EvaluationException;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Computes expressions and stores values, over the locals and memory of one run. */
final class Evaluator {
    /** Bounds the time of a run whose few steps are each huge. */
    private static final long MAX_NUMBERS = 30_000_000;

    private static final int MAX_CELLS = 1_000_000;

    /** A pointer whose indices have been computed. */
    private record Location(Root root, List<Long> indices, List<Long> components) {}

    private final Noise noise;
    private final Memory memory;
    private final Map<Integer, Long> draws = new HashMap<>();
    private Map<Root, Value> locals = new HashMap<>();
    private long numbers;

    Evaluator(Noise noise, Memory memory) {
        this.noise = noise;
        this.memory = memory;
    }

    void forgetLocals() {
        locals = new HashMap<>();
    }

    void set(Root local, Value value) {
        locals.put(local, value);
    }

    List<Value> values(List<Node> nodes) {
        List<Value> values = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            values.add(value(node));
        }
        return values;
    }

    Value value(Node node) {
        return counted(compute(node));
    }

    void assign(Target target, Value value) {
        if (target instanceof Pointer pointer) {
            store(locate(pointer), value);
        } else if (target instanceof Target.Unpack unpack) {
            if (value.items().size() != unpack.targets().size()) {
                throw new EvaluationException(value.items().size() + " values are unpacked into "
                        + unpack.targets().size());
            }
            for (int i = 0; i < unpack.targets().size(); i++) {
                assign(unpack.targets().get(i), value.item(i));
            }
        }
    }

    private Value compute(Node node) {
        if (node instanceof Node.Literal literal) {
            return literal.value();
        }
        if (node instanceof Node.Read read) {
            return load(locate(read.pointer()));
        }
        if (node instanceof Node.Chain chain) {
            Value result = value(chain.operands().get(0));
            for (int i = 0; i < chain.operators().size(); i++) {
                result = counted(chain.operators()
                        .get(i)
                        .apply(result, value(chain.operands().get(i + 1))));
            }
            return result;
        }
        if (node instanceof Node.Apply apply) {
            return apply.operation().apply(values(apply.operands()));
        }
        if (node instanceof Node.Update update) {
            return update(update);
        }
        if (node instanceof Node.Input input) {
            Shapes.requireComponent(input.name(), input.type(), List.of());
            return input.type()
                    .cast(Shapes.build(
                            input.type(),
                            List.of(),
                            path -> noise.contents(input.type().isInteger(), input.name(), path)));
        }
        if (node instanceof Node.Random random) {
            return noise.draw(random.type().isInteger(), random.site(), draws.merge(random.site(), 1L, Long::sum));
        }
        Node.Extent extent = (Node.Extent) node;
        return new Value.Int(extent.array().type().extent(extent.axis()));
    }

    private Value update(Node.Update update) {
        Location location = locate(update.pointer());
        List<Value> arguments = values(update.arguments());
        Value old = load(location);
        arguments.add(0, old);
        store(location, update.operation().apply(arguments));
        return old;
    }

    /** A vector among the element indices stands for its numbers. */
    private Location locate(Pointer pointer) {
        List<Long> indices = new ArrayList<>();
        for (Value index : values(pointer.indices())) {
            index.numbers().forEach(number -> indices.add(number.asLong()));
        }
        List<Long> components = new ArrayList<>();
        for (Value component : values(pointer.components())) {
            components.add(component.asLong());
        }
        return new Location(pointer.root(), indices, components);
    }

    private Value load(Location location) {
        if (!location.root.isLocal()) {
            return memory.load(location.root, location.indices, location.components);
        }
        Value value = local(location.root);
        for (long component : location.components) {
            value = value.item(component);
        }
        return value;
    }

    private void store(Location location, Value value) {
        if (location.root.isLocal()) {
            set(
                    location.root,
                    location.components.isEmpty()
                            ? value
                            : counted(Shapes.replace(local(location.root), location.components, value)));
            return;
        }
        numbers += location.root.type().element().numbers();
        memory.store(location.root, location.indices, location.components, value);
        if (memory.cellsWritten() > MAX_CELLS) {
            throw new EvaluationException("the run writes over 1,000,000 cells");
        }
    }

    private Value local(Root local) {
        Value value = locals.get(local);
        if (value == null) {
            throw new EvaluationException(local.name() + " is read before it is assigned");
        }
        return value;
    }

    private Value counted(Value value) {
        numbers += value.size();
        if (numbers > MAX_NUMBERS) {
            throw new EvaluationException("the run computes over 30,000,000 numbers");
        }
        return value;
    }
}
