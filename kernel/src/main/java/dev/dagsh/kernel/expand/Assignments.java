package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.ir.Target;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Expands assignments. */
final class Assignments {
    private static final Set<String> ATOMIC = Set.of("+", "-", "&", "|", "^");

    private Assignments() {}

    static void assign(Stmt.Assign assign, Frame frame) {
        Expr.Call fixed = Calls.to(assign.value(), frame, "qd.static");
        if (fixed != null
                && assign.targets().size() == 1
                && rename(assign.targets().get(0), fixed, frame)) {
            return;
        }
        Meaning meaning = Expressions.meaning(assign.value(), frame);
        Node value = meaning instanceof Meaning.Shape shape && assign.targets().get(0) instanceof Expr.Sequence names
                ? Folding.apply(
                        Operation.LIST,
                        Accesses.extents(shape.array(), names.items().size()))
                : Expressions.value(meaning, assign.value().span(), frame);
        if (assign.type() != null) {
            value = Types.cast(Types.element(assign.type(), frame), value);
        }
        frame.emit(new Statement.Assign(targets(assign.targets(), frame), value, assign.span()));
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

    /** The names in {@code a} or {@code a, b}; null if a target is anything else. */
    static @Nullable List<Expr.Name> names(Expr target) {
        List<Expr> items = target instanceof Expr.Sequence sequence ? sequence.items() : List.of(target);
        return items.stream().allMatch(Expr.Name.class::isInstance)
                ? items.stream().map(Expr.Name.class::cast).toList()
                : null;
    }

    /** {@code a, b = qd.static(x, y)} emits nothing. It is a plain assignment if it does not have that form. */
    private static boolean rename(Expr target, Expr.Call call, Frame frame) {
        List<Expr.Name> names = names(target);
        if (names == null || names.size() != call.arguments().size()) {
            return false;
        }
        List<Meaning> meanings = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            meanings.add(Expressions.meaning(argument, frame));
        }
        for (int i = 0; i < names.size(); i++) {
            frame.bind(names.get(i).id(), meanings.get(i));
        }
        return true;
    }

    private static List<Target> targets(List<Expr> exprs, Frame frame) {
        List<Target> targets = new ArrayList<>();
        for (Expr expr : exprs) {
            if (expr instanceof Expr.Sequence sequence) {
                targets.add(new Target.Unpack(targets(sequence.items(), frame)));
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
