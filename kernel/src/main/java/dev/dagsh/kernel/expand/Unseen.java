package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Reach;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Stands in for code that is not understood, by working out the most that it could touch. That will do inside a
 * container. At the top level such code might bring containers of its own, so there it is refused.
 */
final class Unseen {
    private final Frame frame;
    private final Span span;
    private final List<Node> operands = new ArrayList<>();
    private final Set<Root> given = new LinkedHashSet<>();
    private final Set<Root> locals = new LinkedHashSet<>();

    Unseen(Span span, Frame frame) {
        this.span = span;
        this.frame = frame;
    }

    /** A call of a function that cannot be followed, or of a method {@code suffix} of a value. */
    static Meaning call(Meaning callee, String suffix, Expr.Call call, Frame frame) {
        return call(callee, suffix, Arguments.all(call, frame), call, frame);
    }

    static Meaning call(Meaning callee, String suffix, List<Meaning> arguments, Expr.Call call, Frame frame) {
        if (frame.isCompileTime()) {
            return staticResult(callee, suffix, arguments, call, frame);
        }
        Unseen unseen = new Unseen(call.span(), frame);
        unseen.pass(callee, true);
        arguments.forEach(argument -> unseen.pass(argument, false));
        Root root = callee.root();
        String name = call.callee().span().quote();
        if (callee instanceof Meaning.Func func) {
            String cause =
                    name + (func.definition().isHook() ? " is left for a subclass to fill in" : " is not a @qd.func");
            return unseen.as(func.definition().written().extent().fingerprint(), Reach.Extent.OUTER, cause);
        }
        String cause = root == null
                ? "the source does not say what " + name + " is"
                : frame.expansion().outerNames().cause(root);
        return unseen.as((root == null ? suffix : root.key()) + call.keywords().keySet(), Reach.Extent.OUTER, cause);
    }

    /** A sparse operation reaches every field of the tree that it is given. */
    static Meaning inLibrary(String path, boolean sparse, List<Meaning> arguments, Expr.Call call, Frame frame) {
        Unseen unseen = new Unseen(call.span(), frame);
        for (Meaning argument : arguments.stream().flatMap(Meaning::leaves).toList()) {
            if (argument instanceof Meaning.Computed computed) {
                unseen.compute(computed.node());
            } else {
                unseen.pass(argument, sparse);
            }
        }
        return unseen.as(path, sparse ? Reach.Extent.OUTER : Reach.Extent.GIVEN, path + " is given an array");
    }

    /** Emits a stand-in for a statement that could not be expanded. */
    static void statement(Stmt statement, UnsupportedException refusal, Frame frame) {
        Unseen unseen = new Unseen(statement.span(), frame);
        List<Stmt> all = Stmt.flattened(List.of(statement));
        Stmt.allExpressions(List.of(statement)).forEach(expr -> {
            Meaning own = expr instanceof Expr.Name name ? frame.own(name.id()) : null;
            if (own != null) {
                unseen.mention(own);
            }
        });
        for (Stmt inner : all) {
            if (inner instanceof Stmt.Assign assign) {
                assign.targets().forEach(unseen::declare);
            }
        }
        String key = all.stream().map(inner -> inner.span().fingerprint()).collect(Collectors.joining(";"));
        frame.emit(new Statement.Evaluate(
                unseen.as(key, Reach.Extent.ALL, refusal.cause()).node(), statement.span()));
    }

    /** Notes a value that is surely computed. */
    void compute(Node value) {
        operands.add(value);
    }

    /** Notes something that may be read and assigned, or may go unused. */
    void mention(Meaning meaning) {
        meaning.leaves()
                .filter(leaf -> leaf instanceof Meaning.Computed || leaf instanceof Meaning.Box)
                .flatMap(leaf -> Expressions.value(leaf, span, frame).flattened().stream())
                .forEach(node -> {
                    if (node instanceof Node.Read read && read.pointer().root().isLocal()) {
                        locals.add(read.pointer().root());
                    }
                });
    }

    Meaning.Computed as(String key, Reach.Extent extent, String cause) {
        if (frame.isTopLevel()) {
            throw UnsupportedException.at(span, "is outside every loop, and cannot be followed: " + cause);
        }
        return new Meaning.Computed(
                frame.expansion().unseen(key, cause, operands, new Reach(extent, given, locals), span));
    }

    /**
     * Notes an argument. An element or a local may go to a template, and so be assigned. An object may point back to
     * its owner, so one that is called brings all that the kernel reached it through.
     */
    private void pass(Meaning argument, boolean called) {
        argument.leaves().forEach(leaf -> {
            Pointer pointer = Accesses.pointer(leaf);
            Root root = pointer == null ? leaf.root() : pointer.root();
            if (leaf instanceof Meaning.Computed || leaf instanceof Meaning.Box) {
                compute(Expressions.value(leaf, span, frame));
            } else if (leaf instanceof Meaning.Func func && func.self() != null) {
                pass(func.self(), true);
            }
            if (root != null) {
                boolean isObject = called || (leaf instanceof Meaning.Opaque opaque && opaque.type() != null);
                (root.isLocal() ? locals : given).add(isObject ? root.origin() : root);
            }
        });
    }

    private void declare(Expr target) {
        if (target instanceof Expr.Name name && frame.own(name.id()) == null) {
            frame.declare(name.id(), name.span());
        } else if (target instanceof Expr.Sequence || target instanceof Expr.Starred) {
            target.parts().forEach(this::declare);
        }
    }

    /** What Python computes for a call. It may be a setting or an array, and the same call gives the same one. */
    private static Meaning staticResult(
            Meaning callee, String suffix, List<Meaning> arguments, Expr.Call call, Frame frame) {
        String list = arguments.stream()
                .map(argument -> Nodes.text(Expressions.value(argument, call.span(), frame)))
                .collect(Collectors.joining(", ", suffix + "(", ")"));
        Root root = callee.root();
        Root owner = callee instanceof Meaning.Func func && func.self() != null
                ? func.self().root()
                : root == null ? null : root.parent();
        if (owner != null && call.callee() instanceof Expr.Attribute method) {
            return new Meaning.Opaque(owner.member(method.name() + list), null);
        }
        String name = (callee instanceof Meaning.Computed computed
                        ? Nodes.text(computed.node())
                        : call.callee().span().code())
                + list;
        return frame.expansion().outerNames().unknown(name, name, "Python computes " + name);
    }
}
