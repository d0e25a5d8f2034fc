package dev.dagsh.kernel.ir;

import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.value.ElementType;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Operator;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.List;

/** An expression. */
public sealed interface Node {
    /** The expressions directly inside it. */
    default List<Node> operands() {
        return List.of();
    }

    /** This and all the expressions inside it. */
    default List<Node> flattened() {
        List<Node> all = new ArrayList<>(List.of(this));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).operands());
        }
        return all;
    }

    static Node of(long constant) {
        return new Literal(new Value.Int(constant));
    }

    static List<Node> concat(List<Node> first, List<Node> second) {
        List<Node> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }

    record Literal(Value value) implements Node {}

    /** A value parameter if {@code declared}, else an unknown scalar. {@code key} stands for it in a cache key. */
    record Input(String name, String key, ElementType type, boolean declared) implements Node {}

    /** {@code array.shape[axis]}. */
    record Extent(Root array, int axis) implements Node {}

    /** A call of {@code qd.random}. Each unrolled or inlined copy is a site of its own. */
    record Random(int site, ElementType type, Span span) implements Node {}

    /** A read of an array or a local. */
    record Read(Pointer pointer, boolean isVolatile) implements Node {
        @Override
        public List<Node> operands() {
            return pointer.positions();
        }
    }

    record Apply(Operation operation, List<Node> operands) implements Node {}

    /**
     * Code inside a container that is not understood. It surely computes its operands, and may do all within its reach.
     *
     * @param number its place among those of the kernel
     * @param key what stands for the code in a cache key
     * @param cause why it is not understood, as a clause
     */
    record Unseen(int number, String key, String cause, List<Node> operands, Reach reach, Span span) implements Node {}

    /** Binary operators applied from left to right. */
    record Chain(List<Node> operands, List<Operator> operators) implements Node {}

    /** Stores {@code operation(old value, arguments...)} and yields the old value. */
    record Update(Pointer pointer, Operation operation, List<Node> arguments, boolean atomic) implements Node {
        @Override
        public List<Node> operands() {
            return concat(pointer.positions(), arguments);
        }
    }
}
