package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.ir.Target;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Expands assignments. */
final class Assignments {
    private static final Set<String> ATOMIC = Set.of("+", "-", "&", "|", "^");

    private Assignments() {}

    static void assign(Stmt.Assign assign, Frame frame) {
        Expr first = assign.targets().get(0);
        Meaning meaning = Expressions.meaning(assign.value(), frame);
        if (assign.targets().size() == 1 && rename(first, meaning, assign.value(), frame)) {
            return;
        }
        Node value = meaning instanceof Meaning.Shape shape && first instanceof Expr.Sequence
                ? Folding.apply(
                        Operation.LIST,
                        Accesses.extents(shape.array(), first.parts().size()))
                : Expressions.value(meaning, assign.value().span(), frame);
        if (assign.type() != null) {
            value = Types.cast(assign.type(), value, frame);
        }
        frame.emit(assignment(assign.targets(), value, assign.span(), frame));
    }

    static void augment(Stmt.Augment augment, Frame frame) {
        Pointer target = Accesses.pointer(augment.target(), frame);
        Node update = new Node.Update(
                target,
                Operation.binary(Operator.of(augment.operator())),
                List.of(Expressions.value(augment.value(), frame)),
                ATOMIC.contains(augment.operator()));
        frame.emit(new Statement.Evaluate(update, augment.span()));
    }

    static Statement assignment(List<Expr> written, Node value, Span span, Frame frame) {
        List<Target> targets = targets(written, frame);
        targets.forEach(target -> frame.expansion().valueTypes().noteAssignment(target, value, frame));
        return new Statement.Assign(targets, value, span);
    }

    /** Gives a parameter or a result its value. */
    static void initialize(Pointer local, Node value, Frame frame) {
        frame.expansion().valueTypes().noteAssignment(local, value, frame);
        frame.emit(new Statement.Assign(List.of(local), value, local.span()));
    }

    /** {@code a, b = qd.static(x, y)} emits nothing, and nor does another name for an array, an object or a function. */
    private static boolean rename(Expr target, Meaning meaning, Expr written, Frame frame) {
        boolean unpacks = target instanceof Expr.Sequence;
        List<Expr> names = unpacks ? target.parts() : List.of(target);
        List<Meaning> meanings = unpacks && meaning instanceof Meaning.Tuple ? meaning.parts() : List.of(meaning);
        if (names.size() != meanings.size()) {
            return false;
        }
        boolean fixed = Calls.to(written, frame, "qd.static") != null;
        for (int i = 0; i < names.size(); i++) {
            if (!(names.get(i) instanceof Expr.Name name && (fixed || isAlias(name.id(), meanings.get(i), frame)))) {
                return false;
            }
        }
        for (int i = 0; i < names.size(); i++) {
            Iterables.bind(names.get(i), meanings.get(i), frame);
        }
        return true;
    }

    /** What is opaque is a scalar, unless the function uses the new name as an array or an object. */
    private static boolean isAlias(String name, Meaning meaning, Frame frame) {
        Definition function = frame.function();
        if (function == null || frame.own(name) != null) {
            return false;
        }
        boolean opaqueOnly =
                meaning.leaves().allMatch(leaf -> leaf instanceof Meaning.Opaque || leaf instanceof Meaning.Shape);
        return (opaqueOnly
                        && !(meaning instanceof Meaning.Tuple)
                        && !function.reassigns(name)
                        && function.usesAsObject(name))
                || meaning.leaves()
                        .anyMatch(
                                leaf -> leaf instanceof Meaning.Opaque opaque ? opaque.type() != null : !isValue(leaf));
    }

    private static boolean isValue(Meaning meaning) {
        return meaning instanceof Meaning.Computed
                || meaning instanceof Meaning.Shape
                || meaning instanceof Meaning.Nothing
                || meaning instanceof Meaning.Library;
    }

    private static List<Target> targets(List<Expr> exprs, Frame frame) {
        List<Target> targets = new ArrayList<>();
        for (Expr expr : exprs) {
            if (expr instanceof Expr.Sequence || expr instanceof Expr.Starred) {
                targets.add(new Target.Unpack(targets(expr.parts(), frame)));
            } else if (expr instanceof Expr.Name name && frame.own(name.id()) == null) {
                frame.budget().spendTerms(1, name.span());
                targets.add(frame.declare(name.id(), name.span()));
            } else {
                targets.add(Accesses.pointer(expr, frame));
            }
        }
        return targets;
    }
}
