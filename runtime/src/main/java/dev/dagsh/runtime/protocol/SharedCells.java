package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.FailedAssertion;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Phrase;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** A protocol's cells as every actor sees them, behind the store buffers, and the promises made about them. */
final class SharedCells {
    private final Protocol protocol;
    private final Precedents precedents;
    private final List<String> names;
    private final Object2IntMap<String> numbers = new Object2IntOpenHashMap<>();
    private final List<Cell> cells = new ArrayList<>();
    /** For a cell that is used as a lock, one more than the number of the actor that holds it. */
    final GhostCells holders;

    final Format holderName;

    SharedCells(Protocol protocol, Precedents precedents, Layout layout) {
        this.protocol = protocol;
        this.precedents = precedents;
        names = List.copyOf(protocol.cells().keySet());
        for (String name : names) {
            numbers.put(name, cells.size());
            cells.add(layout.cell(name, Format.NUMBER));
        }
        holderName =
                Format.words(protocol.actors().keySet().toArray(String[]::new)).orNone();
        holders = layout.ghosts("lock-holder", names.size(), cell -> name((int) cell), holderName);
    }

    int size() {
        return names.size();
    }

    String name(int cell) {
        return names.get(cell);
    }

    /** Refuses an unknown name. */
    int number(String name) {
        int number = numbers.getOrDefault(name, -1);
        if (number < 0) {
            String hint = Spelling.suggest(name, names);
            throw new BadInputException(
                    "unknown cell '" + name + "'" + (hint.isEmpty() ? "; give it a first value in cells" : hint));
        }
        return number;
    }

    Cell at(int cell) {
        return cells.get(cell);
    }

    /** Makes a store visible to all. */
    void commit(int cell, long value) {
        boolean changes = at(cell).peek() != value;
        at(cell).store(value);
        if (changes) {
            checkAlways();
        }
    }

    void checkAlways() {
        if (protocol.always() != null) {
            check("always", protocol.always(), 0);
        }
    }

    /** Whether what an actor did can still matter once it has returned, other than through the cells. */
    boolean endDependsOnHistories() {
        return protocol.atEnd() != null && !protocol.atEnd().readsOnlyCells();
    }

    /** @param histories those of all the actors, whose code may have left results for the condition to read */
    void checkAtEnd(long histories) {
        if (protocol.atEnd() != null) {
            check("finally", protocol.atEnd(), histories);
        }
    }

    boolean hasCheckAtEnd() {
        return protocol.atEnd() != null;
    }

    private void check(String name, Condition condition, long context) {
        IntLinkedOpenHashSet used = new IntLinkedOpenHashSet();
        String broken;
        try {
            boolean holds = condition.holds(cell -> {
                int number = number(cell);
                used.add(number);
                return at(number).peek();
            });
            String text = condition.text();
            broken = holds ? "" : name + " does not hold" + (text.isEmpty() ? "." : ": " + text);
        } catch (FailedAssertion failed) {
            broken = failed.sentence(name);
        }
        long question = Precedents.extend(context, name.hashCode());
        for (int cell : used.toIntArray()) {
            question = Precedents.extend(Precedents.extend(question, cell), at(cell).peek());
        }
        if (!precedents.sameAnswer(question, broken.isEmpty(), () -> name)) {
            // These loads are the ones that a trace shows, so that the fault leads back to who wrote the cells.
            Phrase values = Phrase.join(
                    ", ",
                    used.intStream()
                            .mapToObj(cell ->
                                    Phrase.of(Phrase.cell(at(cell).address(), name(cell)), " = ", at(cell).load()))
                            .toList());
            throw new Fault(
                    FaultKind.ASSERTION,
                    used.isEmpty() ? Phrase.of(broken) : Phrase.of(broken, "\nMemory has ", values, "."));
        }
    }
}
