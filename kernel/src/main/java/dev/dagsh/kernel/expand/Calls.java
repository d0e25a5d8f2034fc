package dev.dagsh.kernel.expand;

import static dev.dagsh.kernel.expand.Meaning.Nothing.NOTHING;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.ClassDefinition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.value.Functions;
import dev.dagsh.kernel.value.Operation;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends each call to the code that knows its callee: the {@link Inliner}, the {@link Library}, or {@link Unseen}. */
final class Calls {
    private static final Set<String> PURE_METHODS =
            Set.of("inverse determinant outer_product norm_inv max min any all to_list diag get_shape".split(" "));

    private Calls() {}

    /** @param used whether its result is; a call that stands alone is there for its effects */
    static Meaning expand(Expr.Call call, boolean used, Frame frame) {
        if (!(call.callee() instanceof Expr.Attribute method)) {
            return apply(Expressions.meaning(call.callee(), frame), call, frame);
        }
        Meaning receiver = Choices.settle(Expressions.meaning(method.base(), frame), frame);
        String name = method.name();
        boolean declared = receiver instanceof Meaning.Opaque opaque
                && !(frame.expansion().members().ofInstance(opaque, name) instanceof Meaning.Nothing);
        boolean isValue =
                receiver instanceof Meaning.Computed || receiver.parts().size() > 0;
        if (name.equals("field") && Types.isType(receiver)) {
            return Types.allocation(Root.Kind.FIELD, receiver, call, 0, frame);
        }
        if (!declared && structMethod(receiver, name, frame) == null && (isValue || receiver.root() != null)) {
            Meaning builtIn = name.equals("fill") ? fill(receiver, call, frame) : null;
            if (builtIn == null && !(receiver instanceof Meaning.Array) && (isValue || used)) {
                builtIn = pureMethod(receiver, method, call, frame);
            }
            if (builtIn != null) {
                return builtIn;
            }
        }
        if (isValue && !(receiver instanceof Meaning.Either)) {
            return methodOfValue(receiver, name, call, frame);
        }
        return apply(Accesses.attribute(receiver, name, method.span(), frame), call, frame);
    }

    /** The call that an expression is, if it calls one of these paths in the library; else null. */
    static Expr.@Nullable Call to(Expr expr, Frame frame, String... paths) {
        return expr instanceof Expr.Call call
                        && call.callee().firstOfDottedName() != null
                        && Types.attempt(call.callee(), frame) instanceof Meaning.Library callee
                        && Arrays.asList(paths).contains(callee.path())
                ? call
                : null;
    }

    private static Meaning apply(Meaning written, Expr.Call call, Frame frame) {
        Meaning callee = Choices.settle(written, frame);
        if (callee instanceof Meaning.Func func) {
            return Inliner.call(func, call, frame);
        }
        if (callee instanceof Meaning.Library library) {
            return Library.call(library.path(), call, frame);
        }
        if (callee instanceof Meaning.NdarrayType) {
            return Types.ndarray(call, frame);
        }
        if (callee instanceof Meaning.Type type) {
            return Library.pure(Operation.constructor(type.type()), List.of(), call, frame);
        }
        if (callee instanceof Meaning.ClassType type && frame.isCompileTime()) {
            return new Meaning.Instance(type.definition());
        }
        String name = call.callee().span().fingerprint();
        if (callee instanceof Meaning.ClassType type) {
            frame.expansion().valueTypes().noteConstructor(name, type.definition());
        }
        boolean makesValue = Types.isType(callee)
                || (callee instanceof Meaning.Opaque
                        && !frame.isCompileTime()
                        && frame.file().usesAsType(call.callee()));
        return makesValue ? Library.other(name, call, frame) : Unseen.call(callee, "", call, frame);
    }

    /** A method of a tile, of a struct, or of who knows what. */
    private static Meaning methodOfValue(Meaning receiver, String name, Expr.Call call, Frame frame) {
        ValueTypes types = frame.expansion().valueTypes();
        if (receiver instanceof Meaning.Computed value && types.isLibraryObject(value.node())) {
            Node result = Expressions.value(Library.other("qd.method." + name, call, frame), call.span(), frame);
            return new Meaning.Computed(Nodes.unevaluated("." + name, List.of(value.node(), result)));
        }
        Meaning.Func method = structMethod(receiver, name, frame);
        return method != null ? Inliner.call(method, call, frame) : Unseen.call(receiver, "." + name, call, frame);
    }

    private static Meaning.@Nullable Func structMethod(Meaning receiver, String name, Frame frame) {
        ClassDefinition type = receiver instanceof Meaning.Computed value
                ? frame.expansion().valueTypes().classOf(value.node())
                : null;
        return type != null
                        && frame.expansion().members().ofClass(new Meaning.ClassType(type), name)
                                instanceof Meaning.Func func
                ? new Meaning.Func(func.definition(), func.definition().self() == null ? func.self() : receiver)
                : null;
    }

    /** On a whole array it is a loop. Null if this is no {@code fill} of Quadrants'. */
    private static @Nullable Meaning fill(Meaning receiver, Expr.Call call, Frame frame) {
        Expr written = call.argument(0, "val");
        Pointer element = Accesses.pointer(receiver);
        if (written == null || call.parts().size() != 2 || frame.isCompileTime()) {
            return null;
        }
        Span span = call.span();
        if (element != null) {
            List<Node> value = List.of(Expressions.value(written, frame));
            frame.emit(new Statement.Evaluate(new Node.Update(element, Operation.FILL, value, false), span));
            return NOTHING;
        }
        Root array = receiver.root();
        Meaning.Box box = Iterables.box(receiver, 1, frame);
        if (array == null || box == null) {
            return null;
        }
        Root index = Root.local("the index");
        Pointer cell = new Pointer(array, List.of(new Node.Read(Pointer.to(index, span), false)), List.of(), span);
        Statement store = new Statement.Assign(List.of(cell), Expressions.value(written, frame), span);
        frame.emit(new Statement.For(List.of(index), true, box.ranges(), List.of(store), span));
        return NOTHING;
    }

    /** A method of vectors and matrices, or null if this is none. */
    private static @Nullable Meaning pureMethod(Meaning receiver, Expr.Attribute method, Expr.Call call, Frame frame) {
        String name = method.name();
        Operation known = Functions.method(name);
        boolean fits = known != null
                ? known.takes(call.parts().size())
                : name.equals("cast")
                        || (PURE_METHODS.contains(name) && call.parts().size() <= 2);
        if (!fits) {
            return null;
        }
        Node self = Expressions.value(receiver, method.base().span(), frame);
        return name.equals("cast")
                ? new Meaning.Computed(Types.cast(call.argument(0, "dtype"), self, frame))
                : Library.pure(known != null ? known : Operation.unevaluated(name), List.of(self), call, frame);
    }
}
