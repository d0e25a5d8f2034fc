package dev.dagsh.kernel.expand;

import static dev.dagsh.kernel.expand.Meaning.Nothing.NOTHING;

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
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Expands subscripts and attributes, which is where pointers are made. */
final class Accesses {
    private static final Pattern SWIZZLE = Pattern.compile("[xyzw]{2,4}|rgba?");
    private static final int MAX_AXIS = 64;

    private Accesses() {}

    static Meaning read(Pointer pointer) {
        return new Meaning.Computed(new Node.Read(pointer, false));
    }

    /** The memory or local that a meaning is, or null. */
    static @Nullable Pointer pointer(Meaning meaning) {
        return meaning instanceof Meaning.Computed computed && computed.node() instanceof Node.Read read
                ? read.pointer()
                : null;
    }

    /** The memory or local that an expression names, for a write to it. */
    static Pointer pointer(Expr expr, Frame frame) {
        Pointer pointer = pointer(Choices.settle(Expressions.meaning(expr, frame), frame));
        if (pointer == null) {
            throw UnsupportedException.at(expr.span(), "is not a local or an element of an array");
        }
        return pointer;
    }

    /** The array that something is when used as one, or null. */
    static @Nullable Root array(Meaning meaning, Frame frame) {
        Root root = meaning.root();
        return root == null ? null : frame.expansion().array(root);
    }

    /** An array's extents; {@code assumedRank} of them if its declaration does not say how many. */
    static List<Node> extents(Root array, int assumedRank) {
        return IntStream.range(0, array.type().rankOr(assumedRank))
                .mapToObj(axis -> extent(array, axis))
                .toList();
    }

    static Meaning attribute(Meaning written, String name, Span span, Frame frame) {
        Expansion expansion = frame.expansion();
        Meaning base = Choices.settle(written, frame);
        if (base instanceof Meaning.Library library) {
            return Types.library(library.path() + "." + name);
        }
        if (base instanceof Meaning.Namespace module) {
            return expansion.outerNames().member(module, name);
        }
        if (base instanceof Meaning.Computed computed) {
            return ofValue(computed.node(), name, span, frame);
        }
        if (base instanceof Meaning.Either either) {
            return either.map(arm -> attribute(arm, name, span, frame));
        }
        if (base instanceof Meaning.Type || base instanceof Meaning.StructType) {
            return new Meaning.Library("qd.Matrix." + name);
        }
        Meaning declared = declared(base, name, expansion.members());
        Root root = base instanceof Meaning.Super call ? call.self().root() : base.root();
        if (!(declared instanceof Meaning.Nothing)) {
            return declared;
        }
        if (root != null) {
            return ofRoot(root, name, frame);
        }
        if (base instanceof Meaning.ClassType type) {
            String path = type.definition().name() + "." + name;
            return expansion.outerNames().unknown(List.of(base, name), path, "nothing defines " + path);
        }
        throw UnsupportedException.feature(span, "the attribute ." + name);
    }

    static Meaning subscript(Expr.Subscript subscript, Frame frame) {
        Meaning base = Choices.settle(Expressions.meaning(subscript.base(), frame), frame);
        if (base instanceof Meaning.NdarrayType) {
            return Types.ndarray(
                    new Expr.Call(subscript.base(), subscript.indices(), Map.of(), subscript.span()), frame);
        }
        return subscript(base, indices(subscript.indices(), frame), subscript, frame);
    }

    private static Meaning subscript(Meaning base, List<Node> indices, Expr.Subscript subscript, Frame frame) {
        Span span = subscript.span();
        Root array = array(base, frame);
        if (array != null) {
            return read(new Pointer(array, indices, List.of(), span));
        }
        if (base instanceof Meaning.Either either) {
            return either.map(arm -> subscript(arm, indices, subscript, frame));
        }
        if (indices.size() == 1 && Folding.constant(indices.get(0)) instanceof Value.Int index) {
            if (base instanceof Meaning.Shape shape) {
                return new Meaning.Computed(extent(shape.array(), index.value(), span));
            }
            int size = base.parts().size();
            if (base instanceof Meaning.Tuple && index.value() >= -size && index.value() < size) {
                return base.parts().get(Math.floorMod(index.value(), size));
            }
        }
        if (base instanceof Meaning.Tuple && base.leaves().anyMatch(Meaning.Array.class::isInstance)) {
            throw UnsupportedException.at(span, "picks an array by an index that is not a constant");
        }
        return component(Expressions.value(base, subscript.base().span(), frame), indices, span);
    }

    private static Meaning declared(Meaning base, String name, Members members) {
        if (base instanceof Meaning.Opaque opaque) {
            return members.ofInstance(opaque, name);
        }
        if (base instanceof Meaning.Super call) {
            return members.ofSuper(call, name);
        }
        return base instanceof Meaning.ClassType type ? members.ofClass(type, name) : NOTHING;
    }

    private static Meaning ofRoot(Root root, String name, Frame frame) {
        if (name.equals("shape")) {
            return new Meaning.Shape(frame.expansion().array(root));
        }
        List<Integer> shape = root.type().element().shape();
        int axis = List.of("n", "m").indexOf(name);
        if (axis >= 0 && axis < shape.size() && shape.get(axis) > 0) {
            return Meaning.of(new Value.Int(shape.get(axis)));
        }
        return new Meaning.Opaque(
                name.equals("grad") && !root.hasMember(name) ? root.gradient() : root.member(name), null);
    }

    /** A component, or a member of a struct. Each member of an array of structs is an array of its own. */
    private static Meaning ofValue(Node value, String name, Span span, Frame frame) {
        if (value instanceof Node.Literal && name.equals("value")) {
            return new Meaning.Computed(value);
        }
        int component = Pointer.COMPONENTS.indexOf(name);
        boolean swizzle = component < 0 && SWIZZLE.matcher(name).matches();
        if (value instanceof Node.Read read
                && !read.isVolatile()
                && read.pointer().isWhole()) {
            Root root = read.pointer().root();
            if (frame.expansion().indexVariables().contains(root)) {
                throw UnsupportedException.fatal(span, span.quote() + " makes this a mesh kernel, which never splits");
            }
            if (!root.isLocal() && name.equals("shape") && !root.hasMember(name)) {
                return new Meaning.Shape(root.member(Nodes.text(value)));
            }
            if (!root.isLocal() && !root.type().element().shape().isEmpty()) {
                swizzle = component < 0;
            } else if (!root.isLocal() && (root.isStruct() || (component < 0 && !swizzle))) {
                Root member = frame.expansion().array(root.member(name));
                return read(new Pointer(member, read.pointer().indices(), List.of(), span));
            }
        }
        Node index = component >= 0
                ? Node.of(component)
                : swizzle ? Nodes.unevaluated("." + name, List.of()) : new Node.Literal(new Value.Symbol("." + name));
        return component(value, List.of(index), span);
    }

    /** Flattens tuples and constant vectors, so that {@code a[(1, 2)]} is {@code a[1, 2]} and {@code a[()]} has none. */
    private static List<Node> indices(List<Expr> written, Frame frame) {
        List<Node> indices = new ArrayList<>();
        for (Expr expr : written) {
            Node index = Expressions.value(expr, frame);
            Value constant = Folding.constant(index);
            List<Node> items = Folding.items(constant == null ? index : new Node.Literal(constant));
            if (!Value.Symbol.NONE.equals(constant) || written.size() > 1) {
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

    private static Node extent(Root array, long axis, Span span) {
        int rank = array.type().rankOr(MAX_AXIS);
        if (axis >= rank || axis < -rank) {
            throw UnsupportedException.at(span, "names an axis that " + array.name() + " does not have");
        }
        return extent(array, (int) (axis < 0 ? axis + rank : axis));
    }

    private static Node extent(Root array, int axis) {
        return array.type().hasConstantExtent(axis) ? Node.of(array.type().extent(axis)) : new Node.Extent(array, axis);
    }
}
