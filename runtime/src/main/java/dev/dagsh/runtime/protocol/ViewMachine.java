package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.Memory;
import java.util.function.UnaryOperator;

/**
 * The state of {@code c11}: a {@link History} for each cell, three {@link View}s for each actor, and one that orders
 * {@code seq_cst} accesses. Each is a number in a cell of its own. {@link C11View} has the rules.
 */
final class ViewMachine {
    /** The most stores that a cell keeps for an actor that lags. */
    static final int MOST_MESSAGES = 64;

    /** In place of the current view of an actor that has returned. */
    private static final int GONE = -1;

    /** The cell that holds one view. */
    final class Slot {
        private final int address;

        private Slot(int address) {
            this.address = address;
        }

        View get() {
            return views.valueOf(memory.peek(address));
        }

        void set(View view) {
            memory.poke(address, views.numberOf(view));
        }

        void join(View view) {
            set(get().join(view));
        }

        private boolean isGone() {
            return memory.peek(address) == GONE;
        }
    }

    /**
     * @param current what the actor has seen
     * @param acquirable what an acquire fence would give it
     * @param released what its last release fence published
     */
    record Slots(Slot current, Slot acquirable, Slot released) {}

    final Slot sequential;

    private final Memory memory;
    private final SharedCells cells;
    private final Coverage coverage;
    private final Numbering<View> views;
    private final Numbering<History> histories;
    private final Slots[] actors;
    private final int firstHistory;

    ViewMachine(ProtocolModel.Parts parts) {
        memory = parts.memory();
        cells = parts.cells();
        coverage = parts.coverage();
        views = parts.learnt().views;
        histories = parts.learnt().histories;
        firstHistory = cells.hidden("history", cells.size());
        sequential = new Slot(cells.hidden("seq-cst-view", 1));
        actors = new Slots[parts.learnt().automata.size()];
        for (int actor = 0; actor < actors.length; actor++) {
            int first = cells.hidden(parts.learnt().protocol.actors().get(actor) + ".view", 3);
            actors[actor] = new Slots(new Slot(first), new Slot(first + 1), new Slot(first + 2));
        }
    }

    /** Gives each cell its first message, once it has its first value. */
    void start() {
        for (int cell = 0; cell < cells.size(); cell++) {
            setHistory(cell, History.of(cells.at(cell).peek()));
        }
    }

    int actors() {
        return actors.length;
    }

    Slots slotsOf(int actor) {
        return actors[actor];
    }

    History history(int cell) {
        return histories.valueOf(memory.peek(firstHistory + cell));
    }

    void setHistory(int cell, History history) {
        memory.poke(firstHistory + cell, histories.numberOf(history));
    }

    /** Changes every view there is, the messages' too. */
    void changeViews(UnaryOperator<View> change) {
        change(sequential, change);
        for (Slots slots : actors) {
            if (!slots.current.isGone()) {
                change(slots.current, change);
                change(slots.acquirable, change);
                change(slots.released, change);
            }
        }
        for (int cell = 0; cell < cells.size(); cell++) {
            History before = history(cell);
            History after = before.withViews(change);
            if (!after.equals(before)) {
                setHistory(cell, after);
            }
        }
    }

    private static void change(Slot slot, UnaryOperator<View> change) {
        View before = slot.get();
        View after = change.apply(before);
        if (!after.equals(before)) {
            slot.set(after);
        }
    }

    /** An actor's view was that before its step. Drops the messages that only it could still read, and now cannot. */
    void forgetPassed(int actor, View before) {
        View after = actors[actor].current.get();
        for (int cell = 0; cell < cells.size() && !after.equals(before); cell++) {
            if (before.position(cell) == 0 && after.position(cell) > 0) {
                forgetUnreadable(cell);
            }
        }
    }

    /** The actor has returned, and holds no message back any more. */
    void retire(int actor) {
        Slots slots = actors[actor];
        memory.poke(slots.current.address, GONE);
        slots.acquirable.set(View.FIRST);
        slots.released.set(View.FIRST);
        for (int cell = 0; cell < cells.size(); cell++) {
            forgetUnreadable(cell);
        }
    }

    /** Past the cap, whoever lags is taken to have seen the oldest message's successor. That can be, but need not. */
    void keepToCap(int cell) {
        if (history(cell).messages().size() > MOST_MESSAGES) {
            coverage.cap(cell);
            forget(cell, 1);
        }
    }

    private void forgetUnreadable(int cell) {
        int oldest = history(cell).last();
        for (int actor = 0; actor < actors.length && oldest > 0; actor++) {
            if (!actors[actor].current.isGone()) {
                oldest = Math.min(oldest, actors[actor].current.get().position(cell));
            }
        }
        if (oldest > 0) {
            forget(cell, oldest);
        }
    }

    private void forget(int cell, int count) {
        setHistory(cell, history(cell).from(count));
        changeViews(view -> view.at(cell, Math.max(0, view.position(cell) - count)));
    }
}
