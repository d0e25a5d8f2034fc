package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.Grid;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Expands loops: static ones are unrolled, {@code do_while} becomes a region, and the rest become containers. */
final class Loops {
    /** What a {@code for} runs over. */
    private record Box(List<Statement.Range> ranges, boolean grouped) {}

    private Loops() {}

    static void forLoop(Stmt.For loop, Frame frame) {
        List<Expr.Name> names = Assignments.names(loop.target());
        if (names == null || names.isEmpty()) {
            throw frame.refusal(loop.target().span(), "cannot be a loop variable");
        }
        Expr.Call fixed = Calls.to(loop.iterable(), frame, "qd.static");
        if (fixed != null) {
            unroll(loop, names, Arguments.only(fixed, frame), frame);
            return;
        }
        Box box = box(loop.iterable(), names.size(), frame);
        requireVariables(box.grouped ? 1 : box.ranges.size(), names, loop, frame);
        Frame body = frame.body(Frame.Loop.DYNAMIC);
        List<Root> variables = names.stream()
                .map(name -> body.declare(name.id(), name.span()).root())
                .toList();
        List<Statement> statements = Statements.collect(loop.body(), loop.span(), body);
        frame.emit(new Statement.For(variables, box.grouped, box.ranges, statements, loop.span()));
    }

    static void whileLoop(Stmt.While loop, Frame frame) {
        Expr.Call repeat = Calls.to(loop.condition(), frame, "qd.graph.do_while", "qd.graph_do_while");
        if (repeat != null) {
            region(loop, Arguments.only(repeat, frame), frame);
            return;
        }
        List<Statement> around = frame.expansion().openBlock();
        Node condition = Expressions.value(loop.condition(), frame);
        if (!frame.expansion().closeBlock(around).isEmpty()) {
            throw UnsupportedException.feature(loop.condition().span(), "calling a @qd.func in the test of a while");
        }
        List<Statement> body = Statements.collect(loop.body(), loop.span(), frame.body(Frame.Loop.DYNAMIC));
        frame.emit(new Statement.While(condition, body, loop.span()));
    }

    static void jump(Stmt.Jump jump, Frame frame) {
        if (frame.loop() != Frame.Loop.DYNAMIC) {
            String place = frame.loop() == Frame.Loop.STATIC
                    ? "in a static loop"
                    : frame.loop() == Frame.Loop.REGION ? "in a do_while" : "outside a loop";
            throw frame.refusal(jump.span(), place + " is not supported");
        }
        frame.emit(new Statement.Jump(jump.leaves(), jump.span()));
    }

    private static void region(Stmt.While loop, Expr flagName, Frame frame) {
        if (!frame.isTopLevel()) {
            throw UnsupportedException.feature(loop.condition().span(), "do_while inside a loop or an if");
        }
        Root flag = Accesses.array(Expressions.meaning(flagName, frame), frame);
        if (flag == null) {
            throw frame.refusal(flagName.span(), "is not an array, which the flag of do_while must be");
        }
        List<Statement> body = Statements.collect(loop.body(), loop.span(), frame.body(Frame.Loop.REGION));
        frame.emit(new Statement.Region(flag, body, loop.span()));
    }

    private static Box box(Expr iterable, int variables, Frame frame) {
        Expr.Call grouped = Calls.to(iterable, frame, "qd.grouped");
        return grouped == null
                ? new Box(ranges(iterable, variables, frame), false)
                : new Box(ranges(Arguments.only(grouped, frame), 1, frame), true);
    }

    private static List<Statement.Range> ranges(Expr iterable, int assumedRank, Frame frame) {
        Expr.Call range = Calls.to(iterable, frame, "range");
        if (range != null) {
            return List.of(range(Expressions.values(Arguments.positional(range, 1, 3, frame), frame)));
        }
        Expr.Call ndrange = Calls.to(iterable, frame, "qd.ndrange");
        if (ndrange != null) {
            List<Statement.Range> ranges = new ArrayList<>();
            for (Expr argument : Arguments.positional(ndrange, 1, Types.MAX_RANK, frame)) {
                Node bound = Expressions.value(argument, frame);
                List<Node> pair = Folding.items(bound);
                ranges.add(range(pair != null && pair.size() == 2 ? pair : List.of(bound)));
            }
            return ranges;
        }
        Root array = Accesses.array(Expressions.meaning(iterable, frame), frame);
        if (array == null) {
            throw frame.refusal(iterable.span(), "is not a range, an ndrange or an array; a list needs qd.static");
        }
        return Accesses.extents(array, assumedRank).stream()
                .map(extent -> range(List.of(extent)))
                .toList();
    }

    private static Statement.Range range(List<Node> bounds) {
        return bounds.size() == 1
                ? new Statement.Range(Node.of(0), bounds.get(0), Node.of(1))
                : new Statement.Range(bounds.get(0), bounds.get(1), bounds.size() > 2 ? bounds.get(2) : Node.of(1));
    }

    private static void unroll(Stmt.For loop, List<Expr.Name> names, Expr iterable, Frame frame) {
        boolean unpacked = loop.target() instanceof Expr.Sequence;
        for (Node item : items(loop, names, iterable, frame)) {
            List<Node> parts =
                    unpacked ? Objects.requireNonNullElse(Folding.items(item), List.of(item)) : List.of(item);
            requireVariables(parts.size(), names, loop, frame);
            Frame round = frame.body(Frame.Loop.STATIC);
            for (int i = 0; i < names.size(); i++) {
                round.bind(names.get(i).id(), new Meaning.Computed(parts.get(i)));
            }
            Statements.block(loop.body(), loop.span(), round);
        }
    }

    /** The value of the loop's target in each round. */
    private static List<Node> items(Stmt.For loop, List<Expr.Name> names, Expr iterable, Frame frame) {
        if (Calls.to(iterable, frame, "range", "qd.ndrange", "qd.grouped") == null) {
            Value list = Folding.constant(Expressions.value(iterable, frame));
            List<Node> items = list == null ? null : Folding.items(new Node.Literal(list));
            if (items == null) {
                throw notConstant(iterable, frame);
            }
            return items;
        }
        Box box = box(iterable, names.size(), frame);
        List<Value> bounds = new ArrayList<>();
        for (Statement.Range range : box.ranges) {
            for (Node bound : range.bounds()) {
                if (!(Folding.constant(bound) instanceof Value.Int constant)) {
                    throw notConstant(iterable, frame);
                }
                bounds.add(constant);
            }
        }
        Grid grid = new Grid(bounds);
        frame.budget().requireRoom(grid.size() * loop.body().size(), loop.span());
        frame.budget().spendTerms((long) (grid.size() * box.ranges.size()), loop.span());
        List<Node> items = new ArrayList<>();
        for (List<Value> point : grid) {
            Value all = new Value.Items(point);
            items.add(box.grouped ? Folding.vector(all) : new Node.Literal(point.size() == 1 ? point.get(0) : all));
        }
        return items;
    }

    private static UnsupportedException notConstant(Expr iterable, Frame frame) {
        return frame.refusal(
                iterable.span(), "is in qd.static, but this file does not make it a constant range or list");
    }

    private static void requireVariables(int count, List<Expr.Name> names, Stmt.For loop, Frame frame) {
        if (count != names.size()) {
            throw frame.refusal(
                    loop.iterable().span(),
                    "needs " + count + " loop variable" + (count == 1 ? "" : "s") + ", not " + names.size());
        }
    }
}
