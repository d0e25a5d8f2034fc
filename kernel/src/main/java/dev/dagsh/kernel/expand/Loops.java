package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.Grid;
import dev.dagsh.kernel.value.Operation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expands loops: static ones are unrolled, {@code do_while} becomes a region, and the rest become containers. */
final class Loops {
    private Loops() {}

    static Flow forLoop(Stmt.For loop, Frame frame) {
        Expr written = chosen(loop.iterable(), frame);
        Meaning iterable = Expressions.meaning(written, frame);
        if (Calls.to(written, frame, "qd.static") == null) {
            frame.emit(container(loop, iterable, hasStaticArm(written, frame), frame));
            return Flow.NEXT;
        }
        List<Meaning> items = items(loop, Choices.settle(iterable, frame), frame);
        if (items != null) {
            return unroll(loop, items, frame);
        }
        if (frame.isTopLevel()) {
            frame.expansion()
                    .refuseIfContainers(UnsupportedException.at(
                            written.span(),
                            "is unrolled outside every loop, but the source does not fix its length; -D can"));
            Frame round = frame.body(Frame.Loop.STATIC);
            Iterables.bindAny(loop.target(), iterable, round);
            Statements.block(loop.body(), loop.span(), round);
            return Flow.NEXT;
        }
        frame.emit(container(loop, iterable, true, frame));
        return Flow.NEXT;
    }

    static void whileLoop(Stmt.While loop, Frame frame) {
        Expr.Call repeat = Calls.to(loop.condition(), frame, "qd.graph.do_while", "qd.graph_do_while");
        if (repeat != null) {
            region(loop, repeat, frame);
            return;
        }
        Span span = loop.span();
        Expansion.Block<Node> test =
                frame.expansion().collect(() -> Expressions.value(loop.condition(), frame.branch()));
        List<Statement> body = Statements.collect(loop.body(), span, frame.body(Frame.Loop.DYNAMIC));
        if (test.statements().isEmpty()) {
            frame.emit(new Statement.While(test.result(), body, span));
            return;
        }
        // What the test calls is inlined at the start of each round.
        List<Statement> round = new ArrayList<>(test.statements());
        Statement.Branch goOn = new Statement.Branch(List.of(), test.result(), body);
        round.add(new Statement.If(List.of(goOn), List.of(new Statement.Jump(true, span)), span));
        frame.emit(new Statement.While(Node.of(1), round, span));
    }

    static Flow jump(Stmt.Jump jump, Frame frame) {
        if (frame.loop() == Frame.Loop.STATIC) {
            return jump.leaves() ? Flow.BREAK : Flow.CONTINUE;
        }
        if (frame.loop() != Frame.Loop.DYNAMIC) {
            String place = frame.loop() == Frame.Loop.REGION ? "in a do_while" : "outside a loop";
            throw UnsupportedException.fatal(jump.span(), jump.span().quote() + " " + place + " is not supported");
        }
        frame.emit(new Statement.Jump(jump.leaves(), jump.span()));
        return Flow.NEXT;
    }

    private static void region(Stmt.While loop, Expr.Call repeat, Frame frame) {
        if (!frame.isTopLevel()) {
            throw UnsupportedException.fatal(repeat.span(), "do_while inside a loop or an if is not supported");
        }
        List<Meaning> arguments = Arguments.all(repeat, frame);
        Root flag = arguments.size() == 1 ? Accesses.array(Choices.settle(arguments.get(0), frame), frame) : null;
        if (flag == null) {
            throw UnsupportedException.at(repeat.span(), "must be given one array, its flag");
        }
        List<Statement> body = Statements.collect(loop.body(), loop.span(), frame.body(Frame.Loop.REGION));
        frame.emit(new Statement.Region(flag, body, loop.span()));
    }

    /** Picks among {@code a if qd.static(c) else b} where that is known, or decides whether there is a loop at all. */
    private static Expr chosen(Expr iterable, Frame frame) {
        if (!(iterable instanceof Expr.Conditional choice)
                || Calls.to(choice.condition(), frame, "qd.static") == null) {
            return iterable;
        }
        Node test = Expressions.value(choice.condition(), frame);
        Boolean holds = hasStaticArm(choice, frame)
                ? Choices.holds(test, choice.condition().span(), frame)
                : frame.expansion().switches().known(test);
        return holds == null ? iterable : chosen(holds ? choice.then() : choice.otherwise(), frame);
    }

    private static boolean hasStaticArm(Expr iterable, Frame frame) {
        return iterable instanceof Expr.Conditional choice
                ? hasStaticArm(choice.then(), frame) || hasStaticArm(choice.otherwise(), frame)
                : Calls.to(iterable, frame, "qd.static") != null;
    }

    /** @param fixed whether it may be a static loop, whose items can be anything that Python has */
    private static Statement container(Stmt.For loop, Meaning iterable, boolean fixed, Frame frame) {
        List<Expr.Name> names = Iterables.names(loop.target());
        Span span = loop.iterable().span();
        Frame body = frame.body(Frame.Loop.DYNAMIC);
        boolean overList = fixed && !iterable.leaves().allMatch(Meaning.Box.class::isInstance);
        if (overList && iterable instanceof Meaning.Either) {
            throw UnsupportedException.at(span, "is one of several lists");
        }
        List<Root> variables = new ArrayList<>();
        if (overList) {
            Iterables.bindAny(loop.target(), iterable, body);
        } else {
            names.forEach(
                    name -> variables.add(body.declare(name.id(), name.span()).root()));
        }
        if (iterable instanceof Meaning.Opaque) {
            frame.expansion().indexVariables().addAll(variables);
        }
        Meaning.Box box = overList ? null : Iterables.box(iterable, names.size(), frame);
        if (box == null || names.size() != (box.grouped() ? 1 : box.ranges().size())) {
            frame.expansion().cannotRun(span, "is not one known range");
            Node all = Expressions.value(iterable, span, frame.inStatic());
            box = new Meaning.Box(List.of(new Statement.Range(Node.of(0), all, Node.of(1))), false);
        }
        List<Statement> statements = Statements.collect(loop.body(), loop.span(), body);
        return new Statement.For(variables, box.grouped(), box.ranges(), statements, loop.span());
    }

    /** The value of a static loop's target in each round, or null if that is not known. */
    private static @Nullable List<Meaning> items(Stmt.For loop, Meaning iterable, Frame frame) {
        if (!(iterable instanceof Meaning.Box box)) {
            return Iterables.items(iterable, loop.span(), frame);
        }
        if (frame.isTopLevel()) {
            box.ranges().forEach(range -> range.bounds().forEach(bound -> decideChoices(bound, frame)));
        }
        Grid grid = Iterables.grid(box);
        if (grid == null) {
            return null;
        }
        frame.budget().requireRoom(grid.size() * loop.body().size(), loop.span());
        return Iterables.points(box, grid, loop.span(), frame);
    }

    /** Once {@code 2 if qd.static(c) else 1} is decided, the next expansion finds a constant here. */
    private static void decideChoices(Node bound, Frame frame) {
        for (Node part : bound.flattened()) {
            if (part instanceof Node.Apply apply && apply.operation().is(Operation.SELECT) && Nodes.isStatic(part)) {
                frame.expansion().switches().decide(apply.operands().get(0));
            }
        }
    }

    private static Flow unroll(Stmt.For loop, List<Meaning> items, Frame frame) {
        for (Meaning item : items) {
            Frame round = frame.body(Frame.Loop.STATIC);
            Iterables.bind(loop.target(), item, round);
            Flow flow = Statements.block(loop.body(), loop.span(), round);
            if (flow == Flow.BREAK || flow == Flow.RETURN) {
                return flow == Flow.RETURN ? flow : Flow.NEXT;
            }
        }
        return Flow.NEXT;
    }
}
