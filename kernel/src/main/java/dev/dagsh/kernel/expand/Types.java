package dev.dagsh.kernel.expand;

import static dev.dagsh.kernel.expand.Meaning.Nothing.NOTHING;

import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.ClassDefinition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.PythonFile;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.ElementType;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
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
    static final ElementType BOOL = new ElementType("u1", List.of());

    private static final int MAX_COMPONENTS = 256;
    private static final int MAX_RANK = 12;
    private static final Pattern SCALAR = Pattern.compile("qd\\.(?:types\\.)?(f|float|i|int|u|uint)(1|8|16|32|64)");
    private static final Pattern VECTOR = Pattern.compile("qd\\.math\\.(?:([iu]?)vec|(mat))([234])");
    private static final Set<String> WRAPPERS = Set.of("typing.Optional", "typing.Annotated", "typing.Final");
    private static final Set<String> TEMPLATES =
            Set.of("qd.Template", "qd.template", "qd.types.template", "qd.types.Template");

    private Types() {}

    /** The type that a path in the library names, or else the path itself. */
    static Meaning library(String path) {
        Meaning sized = Character.isDigit(path.charAt(path.length() - 1)) ? sized(path) : null;
        return sized != null
                ? sized
                : switch (path) {
                    case "int" -> new Meaning.Type(ElementType.I32, true);
                    case "float" -> new Meaning.Type(ElementType.F32, true);
                    case "bool" -> new Meaning.Type(BOOL, true);
                    case "math.pi", "qd.math.pi", "numpy.pi" -> Meaning.of(new Value.Real(Math.PI));
                    case "qd.types.ndarray", "qd.types.NDArray", "qd.Tensor" ->
                        new Meaning.NdarrayType(ArrayType.UNDECLARED);
                    default -> new Meaning.Library(path);
                };
    }

    /** The meaning of code that need not be in the language: {@code Nothing} if it is not. */
    static Meaning attempt(Expr expr, Frame frame) {
        try {
            return Expressions.meaning(expr, frame);
        } catch (UnsupportedException refusal) {
            if (refusal.isFatal()) {
                throw refusal;
            }
            return NOTHING;
        }
    }

    /** What an annotation says, be it in quotes or optional; {@code Nothing} if it is absent or unreadable. */
    static Meaning annotation(@Nullable Expr expr, Frame frame) {
        if (expr instanceof Expr.Text quoted) {
            return annotation(PythonFile.expression(quoted.text()), frame);
        }
        if (expr instanceof Expr.Subscript wrapped
                && !wrapped.indices().isEmpty()
                && attempt(wrapped.base(), frame.inStatic()) instanceof Meaning.Library wrapper
                && WRAPPERS.contains(wrapper.path())) {
            return frame.budget()
                    .inExpression(
                            expr.span(), () -> annotation(wrapped.indices().get(0), frame));
        }
        if (expr instanceof Expr.Chain union
                && union.operators().equals(List.of("|"))
                && union.parts().get(1) instanceof Expr.None) {
            return annotation(union.parts().get(0), frame);
        }
        return expr == null ? NOTHING : attempt(expr, frame.inStatic());
    }

    static boolean isTemplate(Meaning type) {
        return type instanceof Meaning.Library library && TEMPLATES.contains(library.path());
    }

    /** Whether it can be the type of an element. */
    static boolean isType(Meaning meaning) {
        return meaning instanceof Meaning.Type
                || meaning instanceof Meaning.StructType
                || meaning instanceof Meaning.ClassType;
    }

    static @Nullable ClassDefinition classOf(Meaning type) {
        return type instanceof Meaning.ClassType known ? known.definition() : null;
    }

    /** The types of a struct's members. Any other type has none. */
    static Map<String, Meaning> members(Meaning type, Expansion expansion) {
        if (type instanceof Meaning.ClassType known) {
            return expansion.members().annotations(known.definition());
        }
        return type instanceof Meaning.StructType struct ? struct.members() : Map.of();
    }

    /** A type that the source does not explain is {@code f32}. */
    static ElementType element(Meaning type) {
        return type instanceof Meaning.Type known ? known.type() : ElementType.F32;
    }

    static Node cast(@Nullable Expr type, Node value, Frame frame) {
        return Folding.apply(Operation.cast(element(annotation(type, frame))), List.of(value));
    }

    /** Casts a value if the meaning of its annotation is a type. */
    static Node castTo(Meaning annotation, Node value) {
        return annotation instanceof Meaning.Type known
                ? Folding.apply(Operation.cast(known.type()), List.of(value))
                : value;
    }

    /** The type or the array that a call of the library makes, or null if it makes neither. */
    static @Nullable Meaning declaration(String path, Expr.Call call, Frame frame) {
        Root.Kind kind = path.endsWith(".ndarray") ? Root.Kind.NDARRAY : Root.Kind.FIELD;
        return switch (path) {
            case "qd.template", "qd.types.template" -> new Meaning.Library(path);
            case "qd.types.vector" -> element(call, 1, frame);
            case "qd.types.matrix" -> element(call, 2, frame);
            case "qd.types.struct" -> struct(call.keywords(), frame);
            case "qd.field", "qd.ndarray" -> allocation(kind, element(call, 0, frame), call, 1, frame);
            case "qd.Vector.field", "qd.Vector.ndarray" -> allocation(kind, element(call, 1, frame), call, 2, frame);
            case "qd.Matrix.field", "qd.Matrix.ndarray" -> allocation(kind, element(call, 2, frame), call, 3, frame);
            case "qd.Struct.field" ->
                allocation(kind, struct(entries(call.argument(0, "members")), frame), call, 1, frame);
            default -> null;
        };
    }

    /** Reads the arguments of {@code qd.types.ndarray}. Any boundary not known to be unsafe may clamp. */
    static Meaning ndarray(Expr.Call call, Frame frame) {
        long rank = count(call.argument(1, "ndim"), frame);
        Expr boundary = call.keywords().get("boundary");
        boolean unsafe = boundary == null
                || boundary instanceof Expr.None
                || describe(boundary, frame).toLowerCase(Locale.ROOT).contains("unsafe");
        List<Long> extents = rank < 0 || rank > MAX_RANK ? null : Collections.nCopies((int) rank, 0L);
        return new Meaning.NdarrayType(new ArrayType(element(element(call, 0, frame)), extents, !unsafe));
    }

    /** A new array. All that its call says is in its cache key, so that an edit to it is a miss. */
    static Meaning allocation(Root.Kind kind, Meaning element, Expr.Call call, int shapePosition, Frame frame) {
        Expr shape = call.argument(shapePosition, "shape");
        ArrayType type = new ArrayType(element(element), shape == null ? null : extents(shape, frame), false);
        List<String> keywords = List.of("n", "m").subList(0, Math.max(0, shapePosition - 1));
        Map<String, String> declaration =
                new TreeMap<>(Map.of("", type.element().toString()));
        for (int i = 0; i < call.arguments().size(); i++) {
            String keyword = i < keywords.size()
                    ? keywords.get(i)
                    : i < shapePosition ? "dtype" : i == shapePosition ? "shape" : "#" + i;
            declaration.put(keyword, describe(call.arguments().get(i), frame));
        }
        call.keywords().forEach((keyword, argument) -> declaration.put(keyword, describe(argument, frame)));
        return new Meaning.Allocation(kind, type, element, declaration.toString());
    }

    private static @Nullable Meaning sized(String path) {
        Matcher scalar = SCALAR.matcher(path);
        if (scalar.matches()) {
            return new Meaning.Type(new ElementType(scalar.group(1).charAt(0) + scalar.group(2), List.of()), true);
        }
        Matcher vector = VECTOR.matcher(path);
        if (!vector.matches()) {
            return null;
        }
        int size = Integer.parseInt(vector.group(3));
        boolean matrix = vector.group(2) != null;
        String kind = matrix || vector.group(1).isEmpty() ? "f" : vector.group(1);
        return new Meaning.Type(new ElementType(kind + 32, matrix ? List.of(size, size) : List.of(size)), true);
    }

    /** Reads {@code (dtype)}, {@code (n, dtype)} or {@code (n, m, dtype)}, for an element of that many axes. */
    private static Meaning element(Expr.Call call, int axes, Frame frame) {
        Meaning dtype = annotation(call.argument(axes, "dtype"), frame);
        List<Integer> shape = new ArrayList<>();
        for (int axis = 0; axis < axes; axis++) {
            long length = count(call.argument(axis, axis == 0 ? "n" : "m"), frame);
            shape.add(length > 0 && length <= MAX_COMPONENTS ? (int) length : 0);
        }
        boolean exact = dtype instanceof Meaning.Type known && known.exact();
        return axes == 0
                ? dtype
                : new Meaning.Type(new ElementType(element(dtype).scalar(), shape), exact);
    }

    private static Meaning struct(Map<String, Expr> members, Frame frame) {
        Map<String, Meaning> types = new LinkedHashMap<>();
        members.forEach((name, type) -> types.put(name, annotation(type, frame)));
        return new Meaning.StructType(types);
    }

    private static Map<String, Expr> entries(@Nullable Expr dictionary) {
        Map<String, Expr> entries = new LinkedHashMap<>();
        List<Expr> parts = dictionary instanceof Expr.Braces ? dictionary.parts() : List.of();
        for (int i = 0; i + 1 < parts.size(); i++) {
            if (parts.get(i) instanceof Expr.Text key) {
                entries.put(key.text(), parts.get(i + 1));
            }
        }
        return entries;
    }

    private static @Nullable List<Long> extents(Expr shape, Frame frame) {
        if (shape instanceof Expr.Sequence) {
            boolean known = shape.parts().size() <= MAX_RANK
                    && shape.parts().stream().noneMatch(Expr.Starred.class::isInstance);
            return known
                    ? shape.parts().stream()
                            .map(item -> Math.max(0, count(item, frame)))
                            .toList()
                    : null;
        }
        Value constant = Folding.constant(attempt(shape, frame));
        List<Value> numbers = constant == null ? null : constant.numbers();
        return numbers == null || numbers.size() > MAX_RANK || !numbers.stream().allMatch(Value.Int.class::isInstance)
                ? null
                : numbers.stream().map(extent -> Math.max(0, extent.asLong())).toList();
    }

    /** An argument of a declaration, by value where it has one. */
    private static String describe(Expr argument, Frame frame) {
        Meaning meaning = attempt(argument, frame);
        Value constant = Folding.constant(meaning);
        if (constant != null) {
            return constant.toString();
        }
        return meaning instanceof Meaning.Type known
                ? known.type().toString()
                : argument.span().fingerprint();
    }

    /** A constant integer, or -1. */
    private static long count(@Nullable Expr expr, Frame frame) {
        return Folding.constant(annotation(expr, frame)) instanceof Value.Int integer ? integer.value() : -1;
    }
}
