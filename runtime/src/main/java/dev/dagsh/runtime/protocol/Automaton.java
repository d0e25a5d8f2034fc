package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.protocol.Code.Turn;
import dev.dagsh.runtime.protocol.Node.Edge;
import dev.dagsh.runtime.protocol.Operation.Kind;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One actor as a state machine that is built as it is needed. A node is the actor's variables at an operation. An edge
 * is learnt once, by running the code, and then serves every run on every thread.
 *
 * <p>Outer variables are state like any other, so results can be left in them and conditions can read them. But no
 * memory model holds for them, and nobody can run between an operation and the code after it. An actor that took its
 * lead from one could be proved right when it is not. So each edge is also learnt as if the actor were alone, and an
 * actor that would then do something else is refused.
 */
final class Automaton {
    private static final int BYTES_PER_NODE = 96;
    private static final int BYTES_PER_EDGE = 56;

    private final Code code;
    private final int actor;
    private final String name;
    private final int firstOuter;
    private final Numbering<Node> nodes;
    private final AtomicLong edges = new AtomicLong();

    /**
     * Its node 0 is where it starts.
     *
     * @param outer as every actor's code up to its first operation has left it
     */
    Automaton(Code code, int actor, String name, Code.Stop first, int outer) {
        this.code = code;
        this.actor = actor;
        this.name = name;
        firstOuter = outer;
        Turn alone = code.tryToStart(actor, Code.CLEAN);
        Node start = alone == null ? new Node(first, first, outer) : new Node(first, alone.stop(), alone.outer());
        nodes = new Numbering<>(start, node -> BYTES_PER_NODE);
    }

    Node node(long number) {
        return nodes.valueOf(number);
    }

    Edge follow(Node from, int outer, long result) {
        Edge known = from.edge(outer, result);
        return known == null ? learn(from, outer, result) : known;
    }

    long bytes() {
        return nodes.bytes() + edges.get() * BYTES_PER_EDGE;
    }

    private synchronized Edge learn(Node from, int outer, long result) {
        Edge known = from.edge(outer, result);
        if (known != null) {
            return known;
        }
        if (from.equals(node(0)) && outer != firstOuter) {
            requireSameStart(outer, firstOuter);
        }
        Turn turn = code.resume(from.stop, outer, result);
        Kind next = turn.stop().next().kind();
        boolean isAlone = from.alone.equals(from.stop) && from.outerAlone == outer;
        Turn alone = isAlone || next == Kind.ASSERT ? turn : resumeAlone(from, outer, result, turn);
        Node to = next == Kind.FINISH
                ? new Node(turn.stop(), turn.stop(), Code.CLEAN)
                : new Node(turn.stop(), alone.stop(), alone.outer());
        Edge edge = new Edge(outer, result, nodes.numberOf(to), turn.outer(), turn.passed());
        from.add(edge);
        edges.incrementAndGet();
        return edge;
    }

    private Turn resumeAlone(Node from, int outer, long result, Turn turn) {
        Turn alone = code.tryToResume(from.alone, from.outerAlone, result);
        if (alone == null && node(0).outerAlone != firstOuter) {
            return turn; // Another actor's start sets up a place for results, and this one cannot do without that.
        }
        if (alone == null
                || alone.passed() != turn.passed()
                || !alone.stop().next().actsLike(turn.stop().next())) {
            throw ledFromOutside(from.next, outer, from.outerAlone);
        }
        return alone;
    }

    /** A run starts all its actors at once. A real thread may start at any time, which must then come to the same. */
    void requireSameStart(int outer, int usual) {
        Turn other = code.tryToStart(actor, outer);
        if (other != null && !other.stop().resembles(node(0).stop)) {
            throw ledFromOutside(node(0).next, outer, usual);
        }
    }

    private BadInputException ledFromOutside(Operation near, int outer, int other) {
        return new BadInputException(near.placed("what " + name + " does depends on " + code.difference(outer, other)
                + ", which a run writes outside the cells; keep all that actors share in cells"));
    }
}
