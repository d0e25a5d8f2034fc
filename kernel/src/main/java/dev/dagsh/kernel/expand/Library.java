package dev.dagsh.kernel.expand;

import static dev.dagsh.kernel.expand.Meaning.Nothing.NOTHING;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.syntax.ClassDefinition;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.ElementType;
import dev.dagsh.kernel.value.Functions;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Expands calls of Quadrants, of Python's builtins and of well-known libraries. */
final class Library {
    private static final Set<String> DROPPED = Set.of("qd.loop_config", "qd.static_assert", "qd.static_print");
    private static final Set<String> TYPE_KEYWORDS = Set.of("dt", "dtype");
    private static final Set<String> ROUNDINGS = Set.of("floor", "ceil", "round");
    private static final Set<String> SPARSE = Set.of("qd.activate", "qd.deactivate", "qd.append");
    private static final Set<String> DRAWS = Set.of("qd.randn", "qd.clock_counter");
    /** These look at an array without touching its cells, or are only hints. */
    private static final Pattern INSPECTS = Pattern.compile(
            "len|isinstance|hasattr|type|qd\\.(rescale_index|get_addr|block_local|cache_read_only|no_activate)");
    /** These take values, so an opaque argument is a scalar and no array. */
    private static final Pattern TAKES_VALUES = Pattern.compile(
            "(?!qd\\.).*|qd\\.((math|Vector|Matrix|types|simt)\\..*|Struct|Vector|Matrix"
                    + "|svd|eig|sym_eig|polar_decompose|solve|bit_\\w+|raw_\\w+|frexp|ndrange|assume_in_range|loop_unique)");

    private Library() {}

    static Meaning call(String path, Expr.Call call, Frame frame) {
        if (DROPPED.contains(path)) {
            return NOTHING;
        }
        Meaning meaning = Types.declaration(path, call, frame);
        if (meaning == null) {
            meaning = structure(path, call, frame);
        }
        if (meaning == null) {
            meaning = function(path, call, frame);
        }
        return meaning != null ? meaning : other(path, call, frame);
    }

    /** A function with no meaning of its own here. It is pure, unless it is given an array. */
    static Meaning other(String path, Expr.Call call, Frame frame) {
        List<Meaning> arguments = Arguments.all(call, frame);
        boolean takesValues = TAKES_VALUES.matcher(path).matches();
        boolean givenArray = arguments.stream()
                .flatMap(Meaning::leaves)
                .anyMatch(argument -> argument instanceof Meaning.Array || (!takesValues && argument.root() != null));
        if (frame.isCompileTime() || INSPECTS.matcher(path).matches() || !(givenArray || SPARSE.contains(path))) {
            List<Node> operands = new ArrayList<>();
            arguments.forEach(argument -> operands.add(Expressions.value(argument, call.span(), frame.inStatic())));
            if (DRAWS.contains(path)) {
                operands.add(new Node.Random(frame.expansion().newRandomSite(), ElementType.F32, call.span()));
            }
            String keywords =
                    call.keywords().isEmpty() ? "" : call.keywords().keySet().toString();
            return new Meaning.Computed(Nodes.unevaluated(path + keywords, operands));
        }
        return Unseen.inLibrary(path, SPARSE.contains(path), arguments, call, frame);
    }

    /** Applies an operation. With arguments that it does not take it is still pure, but has no value. */
    static Meaning pure(Operation operation, List<Node> receiver, Expr.Call call, Frame frame) {
        List<Node> operands = Node.concat(receiver, values(call, frame));
        Expr type = null;
        String unknownKeywords = "";
        for (Map.Entry<String, Expr> keyword : call.keywords().entrySet()) {
            if (TYPE_KEYWORDS.contains(keyword.getKey())) {
                type = keyword.getValue();
            } else {
                operands.add(Expressions.value(keyword.getValue(), frame));
                unknownKeywords += keyword.getKey().equals("eps") ? "" : " " + keyword.getKey();
            }
        }
        Node result = unknownKeywords.isEmpty() && operation.takes(operands.size())
                ? Folding.apply(operation, operands)
                : Nodes.unevaluated(operation.name() + unknownKeywords, operands);
        return new Meaning.Computed(type == null ? result : Types.cast(type, result, frame));
    }

    /** What shapes a kernel while it is compiled: static values, ranges and lists. Null for anything else. */
    private static @Nullable Meaning structure(String path, Expr.Call call, Frame frame) {
        List<Expr> arguments = call.arguments();
        Span span = call.span();
        boolean one = arguments.size() == 1 && call.keywords().isEmpty();
        return switch (path) {
            case "qd.static" -> {
                List<Meaning> all = Expressions.spread(arguments, frame.inStatic());
                yield all.size() == 1 ? all.get(0) : new Meaning.Tuple(all);
            }
            case "range", "qd.ndrange" -> ranges(path, call, frame);
            case "qd.grouped" -> one ? grouped(Expressions.meaning(arguments.get(0), frame), span, frame) : null;
            case "len" -> one ? length(Expressions.meaning(arguments.get(0), frame), span, frame) : null;
            case "enumerate", "zip", "reversed", "list", "tuple" -> {
                List<Meaning> all = Arguments.all(call, frame);
                Meaning known = one || path.equals("zip") ? Iterables.rearranged(path, all, span, frame) : null;
                yield known != null ? known : Iterables.several(new Meaning.Tuple(all), span, frame);
            }
            case "getattr" -> {
                if (arguments.size() < 2
                        || !(arguments.get(1) instanceof Expr.Text name
                                && name.parts().isEmpty())) {
                    throw UnsupportedException.at(span, "names an attribute that is not known");
                }
                yield Accesses.attribute(Expressions.meaning(arguments.get(0), frame), name.text(), span, frame);
            }
            case "super" -> parent(frame);
            default -> null;
        };
    }

    private static Meaning ranges(String path, Expr.Call call, Frame frame) {
        List<Node> bounds = values(call, frame);
        boolean plain = call.keywords().isEmpty() && bounds.stream().noneMatch(Iterables::isSeveral);
        Meaning box = !plain ? null : path.equals("range") ? Iterables.range(bounds) : Iterables.ndrange(bounds);
        if (box != null) {
            return box;
        }
        bounds.addAll(Expressions.values(List.copyOf(call.keywords().values()), frame.inStatic()));
        return Objects.requireNonNull(Iterables.range(List.of(Nodes.unevaluated(path, bounds))));
    }

    private static Meaning grouped(Meaning indices, Span span, Frame frame) {
        if (indices instanceof Meaning.Either either) {
            return either.map(arm -> grouped(arm, span, frame));
        }
        Meaning.Box box = Iterables.box(indices, 1, frame);
        return box != null ? new Meaning.Box(box.ranges(), true) : Iterables.several(indices, span, frame);
    }

    private static Meaning length(Meaning list, Span span, Frame frame) {
        List<Meaning> items = Iterables.items(list, span, frame);
        return items != null
                ? Meaning.of(new Value.Int(items.size()))
                : new Meaning.Computed(
                        Nodes.unevaluated("len", List.of(Expressions.value(list, span, frame.inStatic()))));
    }

    private static @Nullable Meaning parent(Frame frame) {
        Definition method = frame.function();
        ClassDefinition owner = method == null ? null : method.owner();
        String self = method == null ? null : method.self();
        return owner != null && self != null && frame.own(self) instanceof Meaning.Opaque instance
                ? new Meaning.Super(instance, owner)
                : null;
    }

    /** The functions that have a value or an effect here. Null for any other. */
    private static @Nullable Meaning function(String path, Expr.Call call, Frame frame) {
        List<Expr> arguments = call.arguments();
        String name = path.substring(path.lastIndexOf('.') + 1);
        if (path.equals("print")) {
            frame.emit(Messages.print(call, frame));
            return NOTHING;
        }
        if (path.startsWith("qd.atomic_")) {
            return atomic(name.substring("atomic_".length()), call, frame);
        }
        if (path.equals("qd.random")) {
            ElementType type = Types.element(Types.annotation(call.argument(0, "dtype"), frame));
            return new Meaning.Computed(new Node.Random(frame.expansion().newRandomSite(), type, call.span()));
        }
        if (path.equals("qd.volatile_load") && arguments.size() == 1) {
            return new Meaning.Computed(new Node.Read(Accesses.pointer(arguments.get(0), frame), true));
        }
        if (path.equals("qd.cast") && !arguments.isEmpty()) {
            return new Meaning.Computed(
                    Types.cast(call.argument(1, "dtype"), Expressions.value(arguments.get(0), frame), frame));
        }
        if (path.equals("qd.Vector." + name) || path.equals("qd.Matrix." + name)) {
            return filled(name, call, frame);
        }
        Operation known = path.equals("qd.math." + name)
                ? Functions.math(name)
                : path.equals(name) || path.equals("qd." + name) ? Functions.function(name) : null;
        if (known != null && arguments.size() == 2 && (ROUNDINGS.contains(name) || known.is(Operation.VECTOR))) {
            Node result = Folding.apply(known, List.of(Expressions.value(arguments.get(0), frame)));
            return new Meaning.Computed(Types.cast(arguments.get(1), result, frame));
        }
        return known == null ? null : pure(known, List.of(), call, frame);
    }

    /** {@code zero(dt, n)}, {@code one(dt, n, m)} or {@code identity(dt, n)}: a constant, if the sizes are. */
    private static @Nullable Meaning filled(String name, Expr.Call call, Frame frame) {
        List<Expr> arguments = call.arguments();
        if (!List.of("zero", "one", "identity").contains(name)
                || arguments.size() < 2
                || arguments.size() > 3
                || !call.keywords().isEmpty()) {
            return null;
        }
        List<Node> sizes = Expressions.values(arguments.subList(1, arguments.size()), frame);
        return new Meaning.Computed(Types.cast(arguments.get(0), Folding.apply(Functions.filled(name), sizes), frame));
    }

    private static Meaning atomic(String name, Expr.Call call, Frame frame) {
        List<Expr> arguments = call.parts().subList(1, call.parts().size());
        Operation update =
                Objects.requireNonNullElse(Functions.atomic(name), Operation.unevaluated("qd.atomic_" + name));
        if (arguments.isEmpty() || !update.takes(arguments.size())) {
            throw UnsupportedException.at(call.span(), "has the wrong number of arguments");
        }
        Pointer target = Accesses.pointer(arguments.get(0), frame);
        List<Node> operands = Expressions.values(arguments.subList(1, arguments.size()), frame);
        return new Meaning.Computed(new Node.Update(target, update, operands, true));
    }

    private static List<Node> values(Expr.Call call, Frame frame) {
        List<Node> values = new ArrayList<>();
        for (Meaning argument : Expressions.spread(call.arguments(), frame)) {
            values.add(Expressions.value(argument, call.span(), frame));
        }
        return values;
    }
}
