package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Expands subscripts and attributes, which is where pointers are made. */
final class Accesses {
    private static final List<String> COMPONENTS = List.of("x", "y", "z", "w");
    private static final int MAX_AXIS = 64;

    private Accesses() {}

    static Meaning read(Pointer pointer) {
        return new Meaning.Computed(new Node.Read(pointer, false));
    }

    /** The memory or local that an expression names, for a write to it. */
    static Pointer pointer(Expr expr, Frame frame) {
        if (Expressions.meaning(expr, frame) instanceof Meaning.Computed computed
                && computed.node() instanceof Node.Read read) {
            return read.pointer();
        }
        throw frame.refusal(expr.span(), "is not a local or an element of an array");
    }

    /** The array that something is when used as one, or null. */
    static @Nullable Root array(Meaning meaning, Frame frame) {
        if (meaning instanceof Meaning.Opaque opaque) {
            return frame.expansion().outerNames().field(opaque, frame.expansion());
        }
        return meaning instanceof Meaning.Array array ? array.root() : null;
    }

    /** An array's extents; {@code assumedRank} of them if its declaration does not say how many. */
    static List<Node> extents(Root array, int assumedRank) {
        return IntStream.range(0, array.type().rankOr(assumedRank))
                .mapToObj(axis -> extent(array, axis))
                .toList();
    }

    static Meaning attribute(Meaning base, Expr.Attribute attribute, Frame frame) {
        String name = attribute.name();
        if (base instanceof Meaning.Library library) {
            return Types.library(library.path() + "." + name);
        }
        Root array = name.equals("shape") ? array(base, frame) : null;
        if (array != null) {
            return new Meaning.Shape(array);
        }
        if (base instanceof Meaning.Opaque opaque && !name.equals("grad")) {
            return new Meaning.Opaque(opaque.name() + "." + name, opaque.key() + "." + name, opaque.owner());
        }
        if (base instanceof Meaning.Computed computed && COMPONENTS.contains(name)) {
            return component(computed.node(), List.of(Node.of(COMPONENTS.indexOf(name))), attribute.span());
        }
        throw UnsupportedException.feature(attribute.span(), "the attribute ." + name);
    }

    static Meaning subscript(Expr.Subscript subscript, Frame frame) {
        Meaning base = Expressions.meaning(subscript.base(), frame);
        Span span = subscript.span();
        if (base instanceof Meaning.NdarrayType) {
            return Types.ndarray(new Expr.Call(subscript.base(), subscript.indices(), Map.of(), span), frame);
        }
        List<Node> indices = indices(subscript.indices(), frame);
        Root array = array(base, frame);
        if (array != null) {
            return read(new Pointer(array, indices, List.of(), span));
        }
        if (base instanceof Meaning.Shape shape
                && indices.size() == 1
                && Folding.constant(indices.get(0)) instanceof Value.Int axis) {
            return new Meaning.Computed(extent(shape.array(), axis.value(), span, frame));
        }
        return component(Expressions.value(base, subscript.base().span(), frame), indices, span);
    }

    /** Flattens tuples and constant vectors, so that {@code a[(1, 2)]} is {@code a[1, 2]} and {@code a[()]} has none. */
    private static List<Node> indices(List<Expr> written, Frame frame) {
        List<Node> indices = new ArrayList<>();
        for (Expr expr : written) {
            if (!(expr instanceof Expr.None && written.size() == 1)) {
                Node index = Expressions.value(expr, frame);
                Value constant = Folding.constant(index);
                List<Node> items = Folding.items(constant == null ? index : new Node.Literal(constant));
                indices.addAll(items == null ? List.of(index) : items);
            }
        }
        return indices;
    }

    private static Meaning component(Node base, List<Node> indices, Span span) {
        if (base instanceof Node.Read read && !read.isVolatile()) {
            Pointer whole = read.pointer();
            return read(new Pointer(whole.root(), whole.indices(), Node.concat(whole.components(), indices), span));
        }
        return new Meaning.Computed(Folding.apply(Operation.ITEM, Node.concat(List.of(base), indices)));
    }

    private static Node extent(Root array, long axis, Span span, Frame frame) {
        int rank = array.type().rankOr(MAX_AXIS);
        if (axis >= rank || axis < -rank) {
            throw frame.refusal(span, "names an axis that " + array.name() + " does not have");
        }
        return extent(array, (int) (axis < 0 ? axis + rank : axis));
    }

    private static Node extent(Root array, int axis) {
        return array.type().hasConstantExtent(axis) ? Node.of(array.type().extent(axis)) : new Node.Extent(array, axis);
    }
}
