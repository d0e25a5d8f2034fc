package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Sleep;
import dev.dagsh.runtime.protocol.Operation.Kind;
import org.jspecify.annotations.Nullable;

/**
 * An actor whose steps are the operations of a user's code. A step does one operation, and follows the edge for its
 * result in the actor's {@link Automaton}.
 */
final class UserActor implements Actor {
    private final String name;
    private final int number;
    private final ProtocolModel.Parts parts;
    private final SharedCells cells;
    private final Automaton automaton;
    private final MemoryView view;
    private final Sleep sleep;
    private final Pacing pacing = new Pacing();
    private final Local node;

    UserActor(int number, MemoryView view, ProtocolModel.Parts parts) {
        this.number = number;
        this.view = view;
        this.parts = parts;
        name = parts.learnt().protocol.actors().get(number);
        automaton = parts.learnt().automata.get(number);
        cells = parts.cells();
        sleep = parts.memory().sleep();
        // A node's number depends on who learnt it first, so it is never shown.
        Format shown = at -> automaton.node(at).next.stepName();
        node = parts.memory().layout().local(name + ".next", shown);
    }

    /** For a run that starts. */
    void reset() {
        pacing.reset();
    }

    Node node() {
        return automaton.node(node.get());
    }

    MemoryView view() {
        return view;
    }

    @Override
    public void step() {
        parts.beforeStep().run();
        Node from = node();
        Operation next = from.next;
        switch (next.kind()) {
            case LOAD, UNTIL -> proceed(from, view.load(next), false);
            case STORE -> {
                view.store(next);
                proceed(from, 0, true);
            }
            case FENCE -> {
                view.fence(next);
                proceed(from, 0, false);
            }
            case CAS, CAS_WEAK -> {
                long stored = view.update(next);
                proceed(from, stored, stored == 1 && next.value() != next.expected());
            }
            case EXCHANGE, ADD, OR, AND -> {
                long old = view.update(next);
                proceed(from, old, next.applyTo(old) != old);
            }
            case LOCK -> lock(from);
            case UNLOCK -> {
                view.unlock(next, () -> letGo(next));
                proceed(from, 0, true);
            }
            case CHOOSE -> proceed(from, parts.memory().choose((int) next.value()), false);
            case FINISH -> finish();
            case ASSERT -> throw new Fault(FaultKind.ASSERTION, next.text());
        }
    }

    private void lock(Node from) {
        if (view.lock(from.next)) {
            cells.holders.set(from.next.cell(), number + 1L);
            proceed(from, 0, true);
        } else {
            sleep.block();
        }
    }

    private void letGo(Operation unlock) {
        int holder = holder(unlock.cell());
        if (holder != number) {
            Phrase who = holder < 0 ? Phrase.of("nobody") : cells.mentionActor(holder);
            Phrase lock = Phrase.of(cells.mention(unlock.cell()), unlock.where());
            throw new Fault(
                    FaultKind.ASSERTION, Phrase.of(mention(), " unlocks ", lock, ", which ", who, " has locked."));
        }
        cells.holders.set(unlock.cell(), 0);
    }

    /** The number of an actor, or -1. */
    private int holder(int lock) {
        return cells.at(lock).peek() == 0 ? -1 : (int) cells.holders.peek(lock) - 1;
    }

    /** Its operation is done, with that result. An end or a failure that comes next is part of the same step. */
    private void proceed(Node from, long result, boolean stored) {
        int outer = cells.outer();
        Node.Edge edge = automaton.follow(from, outer, result);
        node.set(edge.to());
        Operation next = node().next;
        if (next.kind() == Kind.ASSERT) {
            parts.learnt().protocol.code().reach(edge.outerAfter());
            throw new Fault(
                    FaultKind.ASSERTION, next.text() + parts.unseenStores().get(), clue(from.next, result));
        }
        if (edge.outerAfter() != outer) {
            cells.changeOuter(edge.outerAfter());
        }
        if (!edge.passed()) {
            sleep.block();
        } else if (next.kind() == Kind.FINISH) {
            finish();
        } else if (pacing.shouldGiveWay(edge.to(), stored)) {
            sleep.giveWay();
        }
    }

    private Fault.@Nullable Clue clue(Operation done, long result) {
        boolean read = done.kind() == Kind.LOAD || done.kind() == Kind.UNTIL;
        return read && cells.at(done.cell()).peek() == result
                ? new Fault.Clue(
                        Phrase.of(mention(), " had just read"),
                        cells.at(done.cell()).address())
                : null;
    }

    /** It stays until its stores have reached memory, so that the run cannot end before. */
    private void finish() {
        if (view.finish()) {
            sleep.leave();
        } else {
            sleep.block();
        }
    }

    /** Called in a step of one of its buffers. */
    void wakeIfDrained() {
        // A search needs each step to use the same cells for the same values, so this looks first at the cells.
        if (view.pending().isEmpty() && node().next.kind() == Kind.FINISH) {
            sleep.setAwake(number, true);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Role role() {
        return Role.USER;
    }

    @Override
    public String nextStep() {
        return node().next.stepName();
    }

    @Override
    public Phrase waitsFor() {
        Operation next = node().next;
        return switch (next.kind()) {
            case LOCK -> Phrase.of("the lock ", cells.mention(next.cell()), next.where(), ", ", whoseLock(next.cell()));
            case UNTIL -> untilPasses(next);
            default -> Phrase.of("its stores to reach memory");
        };
    }

    private Phrase whoseLock(int lock) {
        int holder = holder(lock);
        return holder < 0
                ? Phrase.of("which is ", cells.at(lock).peek(), " and not 0")
                : Phrase.of("which ", holder == number ? "it" : cells.mentionActor(holder), " holds");
    }

    private Phrase untilPasses(Operation until) {
        long value = cells.at(until.cell()).peek();
        if (view.pending().isEmpty()) {
            // No change of an outer variable wakes it. If its test reads one, this is where that comes out.
            automaton.follow(node(), cells.outer(), value);
        }
        String test = until.text().isEmpty() ? "its test" : until.text();
        return Phrase.of(cells.mention(until.cell()), ", which is ", value, ", to pass ", test, until.where());
    }

    private Phrase mention() {
        return cells.mentionActor(number);
    }
}
