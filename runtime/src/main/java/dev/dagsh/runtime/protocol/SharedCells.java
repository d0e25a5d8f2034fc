package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/**
 * What all of a protocol's actors share: the newest value of each cell that has reached memory, and the outer state of
 * their code. It asks the conditions whenever either changes.
 */
final class SharedCells {
    /** For a cell that is used as a lock, one more than the number of the actor that holds it. */
    final GhostCells holders;

    private final Learnt learnt;
    private final Coverage coverage;
    private final Memory memory;
    private final CellNames names;
    private final List<Cell> cells = new ArrayList<>();
    private final IntToLongFunction values = this::peek;
    private final int outer;

    SharedCells(Learnt learnt, Coverage coverage, Memory memory) {
        this.learnt = learnt;
        this.coverage = coverage;
        this.memory = memory;
        Layout layout = memory.layout();
        names = learnt.protocol.cells();
        for (int cell = 0; cell < names.size(); cell++) {
            cells.add(layout.cell(names.name(cell), Format.NUMBER));
        }
        Format actor = Format.words(learnt.protocol.actors().toArray(String[]::new));
        holders = layout.ghosts("lock-holder", names.size(), cell -> name((int) cell), actor.orNone());
        outer = hidden("outer-state", 1);
    }

    /** Takes cells that no trace shows, and gives the first one's address. */
    int hidden(String name, int length) {
        return memory.layout()
                .ghosts(name, length, Format.NUMBER, Format.NUMBER)
                .address(0);
    }

    /** Gives everything its first value, once the memory is open. */
    void start() {
        names.firstValues()
                .forEach((name, value) -> memory.poke(at(names.number(name)).address(), value));
        memory.poke(outer, learnt.firstOuter);
    }

    int size() {
        return names.size();
    }

    String name(int cell) {
        return names.name(cell);
    }

    Phrase mention(int cell) {
        return Phrase.cell(at(cell).address(), name(cell));
    }

    Phrase mentionActor(int actor) {
        return Phrase.actor(actor, learnt.protocol.actors().get(actor));
    }

    Cell at(int cell) {
        return cells.get(cell);
    }

    private long peek(int cell) {
        return at(cell).peek();
    }

    /** Makes a store visible to all. */
    void commit(int cell, long value) {
        boolean changes = at(cell).peek() != value;
        at(cell).store(value);
        if (changes) {
            check();
        }
    }

    int outer() {
        return (int) memory.peek(outer);
    }

    /** An actor's code has written to outer variables, which conditions may read. */
    void changeOuter(int state) {
        setOuter(state);
        check();
    }

    /** Asks what is asked at all times. */
    void check() {
        if (learnt.always != null) {
            require(learnt.always, List.of());
        }
        if (learnt.sometimes.isEmpty()) {
            return;
        }
        for (Map.Entry<String, Answers> goal : learnt.sometimes.entrySet()) {
            if (ask(goal.getValue(), List.of()).answer().holds()) {
                coverage.reach(goal.getKey());
            }
        }
    }

    void checkAtEnd(List<Code.Stop> ends) {
        if (learnt.atEnd != null) {
            require(learnt.atEnd, ends);
        }
    }

    private Answers.Known ask(Answers condition, List<Code.Stop> ends) {
        int before = outer();
        Answers.Known known = condition.ask(before, ends, values);
        if (known.answer().outer() != before) {
            setOuter(known.answer().outer());
        }
        return known;
    }

    private void setOuter(int state) {
        memory.poke(outer, state);
        learnt.protocol.code().reach(state);
    }

    private void require(Answers condition, List<Code.Stop> ends) {
        Answers.Known known = ask(condition, ends);
        if (known.answer().holds()) {
            return;
        }
        // These loads are the ones that a trace shows, so that the fault leads back to who wrote the cells.
        List<Phrase> read = known.cells().stream()
                .map(cell -> Phrase.of(mention(cell), " = ", at(cell).load()))
                .toList();
        Phrase evidence = read.isEmpty() ? Phrase.of() : Phrase.of("\nMemory has ", Phrase.join(", ", read), ".");
        throw new Fault(FaultKind.ASSERTION, Phrase.of(known.answer().broken(), evidence));
    }
}
