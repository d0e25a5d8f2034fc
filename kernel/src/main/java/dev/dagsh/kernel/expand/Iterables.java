package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.Grid;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ranges and lists: what a loop, a comprehension or a star runs over. */
final class Iterables {
    /** Past this, only a static loop is unrolled. A comprehension so long is the host's, and its items do not matter. */
    private static final int MOST_ITEMS = 10_000;

    private Iterables() {}

    /** {@code range(...)}, or null if its arguments make none. */
    static @Nullable Meaning range(List<Node> bounds) {
        return bounds.isEmpty() || bounds.size() > 3 ? null : new Meaning.Box(List.of(between(bounds)), false);
    }

    static Meaning ndrange(List<Node> axes) {
        List<Statement.Range> ranges = new ArrayList<>();
        for (Node axis : axes) {
            List<Node> pair = Folding.items(axis);
            ranges.add(between(pair != null && pair.size() == 2 ? pair : List.of(axis)));
        }
        return new Meaning.Box(ranges, false);
    }

    /** A range, or the indices of an array with {@code assumedRank} axes unless it declares them; else null. */
    static Meaning.@Nullable Box box(Meaning meaning, int assumedRank, Frame frame) {
        Root array = Accesses.array(meaning, frame);
        if (array != null) {
            return new Meaning.Box(
                    Accesses.extents(array, assumedRank).stream()
                            .map(extent -> between(List.of(extent)))
                            .toList(),
                    false);
        }
        return meaning instanceof Meaning.Box box ? box : null;
    }

    /** The items of a list, a shape or a short constant range; null if they are not known. */
    static @Nullable List<Meaning> items(Meaning meaning, Span span, Frame frame) {
        if (meaning instanceof Meaning.Box box) {
            Grid grid = grid(box);
            return grid == null || grid.size() > MOST_ITEMS ? null : points(box, grid, span, frame);
        }
        if (meaning instanceof Meaning.Tuple) {
            return meaning.parts();
        }
        List<Node> nodes = null;
        if (meaning instanceof Meaning.Shape || meaning instanceof Meaning.Computed) {
            Node node = Expressions.value(meaning, span, frame);
            Value constant = Folding.constant(node);
            nodes = Folding.items(constant == null ? node : new Node.Literal(constant));
        }
        return nodes == null || nodes.stream().anyMatch(Iterables::isSeveral)
                ? null
                : nodes.stream().<Meaning>map(Meaning.Computed::new).toList();
    }

    /** Stands for an unknown number of items in a list of them. */
    static Meaning several(Meaning all, Span span, Frame frame) {
        if (all.leaves().anyMatch(Meaning.Array.class::isInstance)) {
            throw UnsupportedException.at(span, "spreads arrays that are not known");
        }
        return new Meaning.Computed(Nodes.unevaluated("*", List.of(Expressions.value(all, span, frame))));
    }

    static boolean isSeveral(Node node) {
        return node instanceof Node.Apply apply && apply.operation().name().equals("*");
    }

    /** The points of a box, if its bounds are constant. */
    static @Nullable Grid grid(Meaning.Box box) {
        List<Value> bounds = new ArrayList<>();
        for (Statement.Range range : box.ranges()) {
            for (Node bound : range.bounds()) {
                if (!(Folding.constant(bound) instanceof Value.Int constant)) {
                    return null;
                }
                bounds.add(constant);
            }
        }
        return new Grid(bounds);
    }

    static List<Meaning> points(Meaning.Box box, Grid grid, Span span, Frame frame) {
        frame.budget().spendTerms((long) (grid.size() * box.ranges().size()), span);
        List<Meaning> items = new ArrayList<>();
        for (List<Value> point : grid) {
            Value all = new Value.Items(point);
            items.add(
                    box.grouped()
                            ? new Meaning.Computed(Folding.vector(all))
                            : Meaning.of(point.size() == 1 ? point.get(0) : all));
        }
        return items;
    }

    /** Binds the names of a loop's target to one item. */
    static void bind(Expr target, Meaning item, Frame frame) {
        if (target instanceof Expr.Name name) {
            frame.bind(name.id(), item);
            return;
        }
        List<Meaning> parts = Objects.requireNonNullElse(items(item, target.span(), frame), List.of(item));
        if (!(target instanceof Expr.Sequence) || parts.size() != target.parts().size()) {
            throw UnsupportedException.at(target.span(), "cannot take an item of " + parts.size() + " parts");
        }
        for (int i = 0; i < parts.size(); i++) {
            bind(target.parts().get(i), parts.get(i), frame);
        }
    }

    /** Binds them to any item of a list that is not known. An item may be an array, or an object that holds some. */
    static void bindAny(Expr target, Meaning list, Frame frame) {
        Root root = list.root();
        for (Expr.Name name : names(target)) {
            frame.bind(
                    name.id(),
                    root != null
                            ? new Meaning.Opaque(root.member(name.id()), null)
                            : frame.expansion()
                                    .outerNames()
                                    .unknown(name, name.id(), "it is an item of a list that is not known"));
        }
    }

    static List<Expr.Name> names(Expr target) {
        return target.flattened().stream()
                .filter(Expr.Name.class::isInstance)
                .map(Expr.Name.class::cast)
                .toList();
    }

    /** {@code enumerate}, {@code zip}, {@code reversed}, {@code list} or {@code tuple} of known lists; else null. */
    static @Nullable Meaning rearranged(String function, List<Meaning> arguments, Span span, Frame frame) {
        List<List<Meaning>> lists = new ArrayList<>();
        for (Meaning argument : arguments) {
            List<Meaning> items = items(argument, span, frame);
            if (items == null) {
                // An item of the result is no better known than one of this list, and comes from the same object.
                return arguments.stream()
                        .filter(Meaning.Opaque.class::isInstance)
                        .findFirst()
                        .orElse(null);
            }
            lists.add(items);
        }
        int size = lists.stream().mapToInt(List::size).min().orElse(0);
        List<Meaning> result = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            int index = i;
            result.add(
                    switch (function) {
                        case "enumerate" ->
                            Expressions.list(
                                    List.of(
                                            Meaning.of(new Value.Int(i)),
                                            lists.get(0).get(i)),
                                    span,
                                    frame);
                        case "zip" ->
                            Expressions.list(
                                    lists.stream().map(list -> list.get(index)).toList(), span, frame);
                        case "reversed" -> lists.get(0).get(size - 1 - i);
                        default -> lists.get(0).get(i);
                    });
        }
        return Expressions.list(result, span, frame);
    }

    private static Statement.Range between(List<Node> bounds) {
        return bounds.size() == 1
                ? new Statement.Range(Node.of(0), bounds.get(0), Node.of(1))
                : new Statement.Range(bounds.get(0), bounds.get(1), bounds.size() > 2 ? bounds.get(2) : Node.of(1));
    }
}
