package dev.dagsh.kernel.expand;

import static dev.dagsh.kernel.expand.Meaning.Nothing.NOTHING;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.ArrayList;
import java.util.List;

/** Unrolls a comprehension. Where its items are not known, one stands for them all. */
final class Comprehensions {
    private final Expr.Comprehension written;
    private final List<Meaning> items = new ArrayList<>();
    /** The lists and conditions that are not known. */
    private final List<Node> unknowns = new ArrayList<>();

    private Comprehensions(Expr.Comprehension written) {
        this.written = written;
    }

    static Meaning expand(Expr.Comprehension written, Frame frame) {
        Comprehensions all = new Comprehensions(written);
        Expansion.Block<Meaning> block = frame.expansion().collect(() -> all.from(0, frame));
        if (!all.unknowns.isEmpty() && !block.statements().isEmpty() && frame.isTopLevel()) {
            throw UnsupportedException.at(written.span(), "repeats code a number of times that is not known");
        }
        block.statements().forEach(frame::emit);
        Meaning list = Expressions.list(all.items, written.span(), frame);
        if (all.unknowns.isEmpty()) {
            return list;
        }
        all.unknowns.add(Expressions.value(list, written.span(), frame));
        return new Meaning.Computed(Nodes.unevaluated("comprehension", all.unknowns));
    }

    private Meaning from(int clauseNumber, Frame frame) {
        if (clauseNumber == written.clauses().size()) {
            items.add(Expressions.meaning(written.element(), frame));
            return NOTHING;
        }
        Expr.Clause clause = written.clauses().get(clauseNumber);
        Span span = clause.iterable().span();
        Meaning list = Expressions.meaning(clause.iterable(), frame);
        List<Meaning> known = Iterables.items(list, span, frame);
        if (known == null) {
            unknowns.add(Expressions.value(list, span, frame));
        }
        for (Meaning item : known == null ? List.of(list) : known) {
            Frame round = frame.inner();
            if (known == null) {
                Iterables.bindAny(clause.target(), list, round);
            } else {
                Iterables.bind(clause.target(), item, round);
            }
            if (clause.conditions().stream().allMatch(condition -> mayHold(condition, round))) {
                frame.budget().inBlock(span, () -> from(clauseNumber + 1, round));
            }
        }
        return NOTHING;
    }

    private boolean mayHold(Expr condition, Frame frame) {
        Node test = Expressions.value(condition, frame.inStatic());
        Boolean holds = frame.expansion().switches().known(test);
        if (holds == null) {
            unknowns.add(test);
        }
        return holds == null || holds;
    }
}
