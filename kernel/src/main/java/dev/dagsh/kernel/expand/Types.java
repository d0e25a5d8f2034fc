package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.value.ElementType;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads types and declarations: annotations, {@code qd.types.*} and {@code qd.field}. */
final class Types {
    private static final int MAX_COMPONENTS = 256;
    static final int MAX_RANK = 12;
    private static final Pattern SCALAR = Pattern.compile("qd\\.(?:types\\.)?(f|float|i|int|u|uint)(1|8|16|32|64)");
    private static final Pattern VECTOR = Pattern.compile("qd\\.math\\.(?:([iu]?)vec|(mat))([234])");
    private static final Set<String> NDARRAYS = Set.of("qd.types.ndarray", "qd.types.NDArray", "qd.Tensor");
    private static final List<String> FIELDS = List.of("qd.field", "qd.Vector.field", "qd.Matrix.field");

    private Types() {}

    /** The type that a path in the library names, or else the path itself. */
    static Meaning library(String path) {
        Matcher scalar = SCALAR.matcher(path);
        if (scalar.matches()) {
            return new Meaning.Type(new ElementType(scalar.group(1).charAt(0) + scalar.group(2), List.of()));
        }
        Matcher vector = VECTOR.matcher(path);
        if (vector.matches()) {
            int size = Integer.parseInt(vector.group(3));
            boolean matrix = vector.group(2) != null;
            String kind = matrix || vector.group(1).isEmpty() ? "f" : vector.group(1);
            return new Meaning.Type(new ElementType(kind + 32, matrix ? List.of(size, size) : List.of(size)));
        }
        return switch (path) {
            case "int" -> new Meaning.Type(ElementType.I32);
            case "float" -> new Meaning.Type(ElementType.F32);
            case "bool" -> new Meaning.Type(new ElementType("u1", List.of()));
            case "math.pi", "qd.math.pi" -> new Meaning.Computed(new Node.Literal(new Value.Real(Math.PI)));
            default ->
                NDARRAYS.contains(path) ? new Meaning.NdarrayType(ArrayType.UNDECLARED) : new Meaning.Library(path);
        };
    }

    /** What an annotation or an argument of a declaration says; {@code Nothing} if it is absent or unreadable. */
    static Meaning annotation(@Nullable Expr expr, Frame frame) {
        return expr == null ? new Meaning.Nothing() : Expressions.attempt(() -> Expressions.meaning(expr, frame));
    }

    /** A type that the file does not explain is {@code f32}. */
    static ElementType element(@Nullable Expr expr, Frame frame) {
        return annotation(expr, frame) instanceof Meaning.Type known ? known.type() : ElementType.F32;
    }

    static Node cast(ElementType type, Node value) {
        return Folding.apply(Operation.cast(type), List.of(value));
    }

    /** Casts a value if the meaning of its annotation is a type. */
    static Node castTo(Meaning annotation, Node value) {
        return annotation instanceof Meaning.Type known ? cast(known.type(), value) : value;
    }

    /** Reads {@code (dtype)}, {@code (n, dtype)} or {@code (n, m, dtype)}, for an element of that many axes. */
    static ElementType element(Expr.Call call, int axes, Frame frame) {
        ElementType dtype = element(Arguments.find(call, axes, "dtype"), frame);
        List<Integer> shape = new ArrayList<>();
        for (int axis = 0; axis < axes; axis++) {
            long length = count(Arguments.find(call, axis, axis == 0 ? "n" : "m"), frame);
            shape.add(length > 0 && length <= MAX_COMPONENTS ? (int) length : 0);
        }
        return axes == 0 ? dtype : new ElementType(dtype.scalar(), shape);
    }

    /** Reads the arguments of {@code qd.types.ndarray}. Any boundary not known to be unsafe may clamp. */
    static Meaning ndarray(Expr.Call call, Frame frame) {
        long rank = count(Arguments.find(call, 1, "ndim"), frame);
        Expr boundary = call.keywords().get("boundary");
        boolean unsafe = boundary == null
                || boundary instanceof Expr.None
                || frame.expansion()
                        .fingerprint(boundary)
                        .toLowerCase(Locale.ROOT)
                        .contains("unsafe");
        List<Long> extents = rank < 0 || rank > MAX_RANK ? null : Collections.nCopies((int) rank, 0L);
        return new Meaning.NdarrayType(new ArrayType(element(call, 0, frame), extents, !unsafe));
    }

    /** The field that a call declares, or null if it declares none. */
    static @Nullable Root field(String name, Expr.Call call, Frame frame) {
        int axes =
                annotation(call.callee(), frame) instanceof Meaning.Library callee ? FIELDS.indexOf(callee.path()) : -1;
        if (axes < 0) {
            return null;
        }
        Expr shape = Arguments.find(call, axes + 1, "shape");
        ArrayType type = new ArrayType(element(call, axes, frame), shape == null ? null : extents(shape, frame), false);
        Map<String, String> declaration = new TreeMap<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            String keyword =
                    i < axes ? "nm".substring(i, i + 1) : i == axes ? "dtype" : i == axes + 1 ? "shape" : "#" + i;
            declaration.put(keyword, describe(call.arguments().get(i), frame));
        }
        call.keywords().forEach((keyword, argument) -> declaration.put(keyword, describe(argument, frame)));
        return frame.expansion().array(Root.Kind.FIELD, name, name + declaration, type);
    }

    private static @Nullable List<Long> extents(Expr shape, Frame frame) {
        if (shape instanceof Expr.Sequence sequence && sequence.items().size() <= MAX_RANK) {
            return sequence.items().stream()
                    .map(item -> Math.max(0, count(item, frame)))
                    .toList();
        }
        Value constant = constant(shape, frame);
        return constant == null || constant.numbers().size() > MAX_RANK
                ? null
                : constant.numbers().stream()
                        .map(extent -> Math.max(0, extent.asLong()))
                        .toList();
    }

    /** An argument of a declaration, by value where it has one. */
    private static String describe(Expr argument, Frame frame) {
        Meaning meaning = annotation(argument, frame);
        Value constant = meaning instanceof Meaning.Computed computed ? Folding.constant(computed.node()) : null;
        if (constant != null) {
            return constant.toString();
        }
        return meaning instanceof Meaning.Type known
                ? known.type().toString()
                : frame.expansion().fingerprint(argument);
    }

    /** A constant integer, or -1. */
    private static long count(@Nullable Expr expr, Frame frame) {
        return constant(expr, frame) instanceof Value.Int integer ? integer.value() : -1;
    }

    private static @Nullable Value constant(@Nullable Expr expr, Frame frame) {
        return annotation(expr, frame) instanceof Meaning.Computed computed ? Folding.constant(computed.node()) : null;
    }
}
