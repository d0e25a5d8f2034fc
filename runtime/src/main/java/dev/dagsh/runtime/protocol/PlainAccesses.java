package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.protocol.History.Access;
import dev.dagsh.runtime.protocol.Operation.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One actor's accesses to cells that are not atomic, under {@code c11}. Each access has a <i>mark</i>, which travels
 * with views: one for a cell's last write, and one for each actor's last read since. An access races with a
 * conflicting one whose mark it has not seen.
 */
final class PlainAccesses {
    private final int actor;
    private final SharedCells cells;
    private final ViewMachine machine;
    private final ViewMachine.Slot current;

    PlainAccesses(int actor, SharedCells cells, ViewMachine machine) {
        this.actor = actor;
        this.cells = cells;
        this.machine = machine;
        current = machine.slotsOf(actor).current();
    }

    long load(Operation load) {
        int written = writeMark(load.cell());
        long value = cells.at(load.cell()).load();
        requireOrdered(load, written + 1);
        issue(load, written + 1 + actor, written + 2 + actor);
        return value;
    }

    void store(Operation store) {
        int end = writeMark(store.cell() + 1);
        requireOrdered(store, end);
        issue(store, writeMark(store.cell()), end);
        cells.commit(store.cell(), store.value());
    }

    /** The marks of the cell's reads follow it, by actor. */
    private int writeMark(int cell) {
        return cell * (machine.actors() + 1);
    }

    /** @param end the marks below this one conflict with the access */
    private void requireOrdered(Operation access, int end) {
        for (Access earlier : machine.history(access.cell()).accesses()) {
            if (earlier.mark() < end && !current.get().has(earlier.mark())) {
                if (access.kind() == Kind.STORE) {
                    cells.at(access.cell()).store(access.value()); // A trace shows both sides of the race.
                }
                throw new Fault(
                        FaultKind.DATA_RACE,
                        Phrase.of(
                                describe(actor, access),
                                " races with ",
                                describe(earlier.actor(), earlier.operation()),
                                ".\nNeither happens before the other: no acquire has read a release between them."));
            }
        }
    }

    private Phrase describe(int who, Operation access) {
        String verb = access.kind() == Kind.STORE ? "'s write of " : "'s read of ";
        return Phrase.of(cells.mentionActor(who), verb, cells.mention(access.cell()), access.where());
    }

    /** Gives the access that mark, which replaces those from there up to the end. Nobody else has seen it yet. */
    private void issue(Operation access, int mark, int end) {
        machine.changeViews(view -> view.without(mark, end));
        History history = machine.history(access.cell());
        List<Access> live = new ArrayList<>(history.accesses());
        live.removeIf(old -> old.mark() >= mark && old.mark() < end);
        live.add(new Access(mark, actor, access));
        live.sort(Comparator.comparingInt(Access::mark));
        machine.setHistory(access.cell(), new History(history.messages(), live));
        current.set(current.get().with(mark));
    }
}
