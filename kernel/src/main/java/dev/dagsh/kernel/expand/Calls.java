package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.ElementType;
import dev.dagsh.kernel.value.Functions;
import dev.dagsh.kernel.value.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Expands calls of the library and of methods. Calls of a {@code @qd.func} go to the {@link Inliner}. */
final class Calls {
    private static final Set<String> DROPPED = Set.of("qd.loop_config", "qd.static_assert", "qd.static_print");
    private static final List<String> PURE_FAMILIES = List.of("qd.math.", "qd.Vector.", "qd.Matrix.");
    private static final Set<String> TYPE_KEYWORDS = Set.of("dt", "dtype");
    private static final Set<String> ROUNDINGS = Set.of("floor", "ceil", "round");

    private Calls() {}

    static Meaning expand(Expr.Call call, Frame frame) {
        Meaning callee;
        if (call.callee() instanceof Expr.Attribute attribute) {
            Meaning receiver = Expressions.meaning(attribute.base(), frame);
            if (!(receiver instanceof Meaning.Library)) {
                return new Meaning.Computed(method(receiver, attribute, call, frame));
            }
            callee = Accesses.attribute(receiver, attribute, frame);
        } else {
            callee = Expressions.meaning(call.callee(), frame);
        }
        if (callee instanceof Meaning.Func func && frame.place() != Frame.Place.OUTER) {
            return Inliner.inline(func.definition(), call, frame);
        }
        if (callee instanceof Meaning.NdarrayType) {
            return Types.ndarray(call, frame);
        }
        if (callee instanceof Meaning.Type type) {
            return new Meaning.Computed(pure(Operation.constructor(type.type()), List.of(), call, frame));
        }
        if (callee instanceof Meaning.Library library) {
            return library(library.path(), call, frame);
        }
        throw unknown(call, frame);
    }

    /** The call that an expression is, if it calls one of these paths in the library; else null. */
    static Expr.@Nullable Call to(Expr expr, Frame frame, String... paths) {
        return expr instanceof Expr.Call call
                        && isDottedName(call.callee())
                        && Types.annotation(call.callee(), frame) instanceof Meaning.Library callee
                        && List.of(paths).contains(callee.path())
                ? call
                : null;
    }

    private static boolean isDottedName(Expr expr) {
        Expr first = expr;
        while (first instanceof Expr.Attribute attribute) {
            first = attribute.base();
        }
        return first instanceof Expr.Name;
    }

    private static Meaning library(String path, Expr.Call call, Frame frame) {
        if (DROPPED.contains(path)) {
            return new Meaning.Nothing();
        }
        return switch (path) {
            case "qd.static" -> Expressions.meaning(Arguments.only(call, frame), frame);
            case "qd.template" -> new Meaning.Library("qd.Template");
            case "qd.types.vector" -> new Meaning.Type(Types.element(call, 1, frame));
            case "qd.types.matrix" -> new Meaning.Type(Types.element(call, 2, frame));
            default -> new Meaning.Computed(function(path, call, frame));
        };
    }

    private static Node function(String path, Expr.Call call, Frame frame) {
        if (path.startsWith("qd.atomic_")) {
            return atomic(path.substring("qd.atomic_".length()), call, frame);
        }
        return switch (path) {
            case "qd.random" -> {
                ElementType type = Types.element(Arguments.find(call, 0, "dtype"), frame);
                yield new Node.Random(frame.expansion().newRandomSite(), type, call.span());
            }
            case "qd.volatile_load" -> new Node.Read(Accesses.pointer(Arguments.only(call, frame), frame), true);
            case "qd.cast" -> {
                Arguments.requireCount(call, call.arguments().size(), 1, 2, frame);
                yield cast(Expressions.value(call.arguments().get(0), frame), call, 1, frame);
            }
            case "qd.Vector.zero", "qd.Vector.one", "qd.Matrix.zero", "qd.Matrix.one", "qd.Matrix.identity" ->
                filled(path, call, frame);
            default -> pureFunction(path, call, frame);
        };
    }

    private static Node pureFunction(String path, Expr.Call call, Frame frame) {
        String name = path.substring(path.lastIndexOf('.') + 1);
        Operation known = path.equals("qd.math." + name)
                ? Functions.math(name)
                : path.equals(name) || path.equals("qd." + name) ? Functions.function(name) : null;
        if (known == null) {
            if (PURE_FAMILIES.stream().noneMatch(path::startsWith)) {
                throw unknown(call, frame);
            }
            return unevaluated(path, call, frame);
        }
        boolean typed = ROUNDINGS.contains(name) || known.equals(Operation.VECTOR);
        if (typed && call.arguments().size() == 2) {
            return cast(
                    Folding.apply(
                            known, List.of(Expressions.value(call.arguments().get(0), frame))),
                    call,
                    1,
                    frame);
        }
        return pure(known, List.of(), call, frame);
    }

    /** {@code zero(dt, n)}, {@code one(dt, n, m)} or {@code identity(dt, n)}: a constant, if the sizes are. */
    private static Node filled(String path, Expr.Call call, Frame frame) {
        List<Expr> arguments = call.arguments();
        if (arguments.size() < 2 || arguments.size() > 3 || !call.keywords().isEmpty()) {
            return unevaluated(path, call, frame);
        }
        List<Node> sizes = Expressions.values(arguments.subList(1, arguments.size()), frame);
        Operation fill = Functions.filled(path.substring(path.lastIndexOf('.') + 1));
        return cast(Folding.apply(fill, sizes), call, 0, frame);
    }

    /** Types and keywords become part of the function's name, so that they reach the cache key. */
    private static Node unevaluated(String path, Expr.Call call, Frame frame) {
        List<Expr> all = new ArrayList<>(call.arguments());
        all.addAll(call.keywords().values());
        List<String> extras = new ArrayList<>(call.keywords().keySet());
        List<Node> operands = new ArrayList<>();
        for (Expr argument : all) {
            Meaning meaning = Expressions.meaning(argument, frame);
            if (meaning instanceof Meaning.Type type) {
                extras.add(type.type().toString());
            } else {
                operands.add(Expressions.value(meaning, argument.span(), frame));
            }
        }
        return new Node.Apply(Operation.unevaluated(extras.isEmpty() ? path : path + extras), operands);
    }

    private static Node method(Meaning receiver, Expr.Attribute attribute, Expr.Call call, Frame frame) {
        Operation method = Functions.method(attribute.name());
        if (method == null && !attribute.name().equals("cast")) {
            throw unknown(call, frame);
        }
        Node self = Expressions.value(receiver, attribute.base().span(), frame);
        return method == null ? cast(self, call, 0, frame) : pure(method, List.of(self), call, frame);
    }

    private static Node pure(Operation operation, List<Node> receiver, Expr.Call call, Frame frame) {
        List<Node> operands = Node.concat(receiver, Expressions.values(call.arguments(), frame));
        Expr type = null;
        for (Map.Entry<String, Expr> keyword : call.keywords().entrySet()) {
            if (TYPE_KEYWORDS.contains(keyword.getKey())) {
                type = keyword.getValue();
            } else if (keyword.getKey().equals("eps")) {
                operands.add(Expressions.value(keyword.getValue(), frame));
            } else {
                throw Arguments.noSuchKeyword(call, keyword.getKey(), frame);
            }
        }
        Arguments.requireCount(call, operands.size(), operation.fewest(), operation.most(), frame);
        Node result = Folding.apply(operation, operands);
        return type == null ? result : Types.cast(Types.element(type, frame), result);
    }

    private static Node cast(Node value, Expr.Call call, int typePosition, Frame frame) {
        return Types.cast(Types.element(Arguments.find(call, typePosition, "dtype"), frame), value);
    }

    private static Node atomic(String name, Expr.Call call, Frame frame) {
        Operation update = Functions.atomic(name);
        if (update == null) {
            throw unknown(call, frame);
        }
        List<Expr> arguments = Arguments.positional(call, update.fewest(), update.most(), frame);
        Pointer target = Accesses.pointer(arguments.get(0), frame);
        return new Node.Update(target, update, Expressions.values(arguments.subList(1, arguments.size()), frame), true);
    }

    private static UnsupportedException unknown(Expr.Call call, Frame frame) {
        Span callee = call.callee().span();
        return UnsupportedException.feature(
                callee, "calling " + frame.expansion().quote(callee));
    }
}
