package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Probe;
import dev.dagsh.runtime.protocol.History.Message;
import dev.dagsh.runtime.protocol.Operation.Kind;
import dev.dagsh.runtime.protocol.ViewMachine.Slot;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Objects;

/**
 * C++ atomics for one actor: RC11 with the release sequences of C++20, in which {@code seq_cst} accesses are ordered as
 * they execute. A load may return any message from the actor's <i>floor</i> on, and a store may go in after any such
 * message. Each is a choice, whose alternatives run from the newest message back.
 */
final class C11View implements MemoryView {
    private final int actor;
    private final Memory memory;
    private final SharedCells cells;
    private final Coverage coverage;
    private final ViewMachine machine;
    private final PlainAccesses plain;
    private final Slot current;
    private final Slot acquirable;
    private final Slot released;
    /** A position where a step may store, or the complement of one where it may only load. */
    private final IntList options = new IntArrayList();

    C11View(int actor, ProtocolModel.Parts parts, ViewMachine machine) {
        this.actor = actor;
        this.machine = machine;
        memory = parts.memory();
        cells = parts.cells();
        coverage = parts.coverage();
        plain = new PlainAccesses(actor, cells, machine);
        current = machine.slotsOf(actor).current();
        acquirable = machine.slotsOf(actor).acquirable();
        released = machine.slotsOf(actor).released();
    }

    @Override
    public long load(Operation load) {
        coverage.requireOneKind(load);
        Order order = orderOf(load);
        if (order == Order.PLAIN) {
            return plain.load(load);
        }
        View before = current.get();
        int last = machine.history(load.cell()).last();
        long value = read(load.cell(), last - memory.choose(last - floor(load.cell(), order) + 1), order);
        machine.forgetPassed(actor, before);
        return value;
    }

    @Override
    public void store(Operation store) {
        coverage.requireOneKind(store);
        if (store.order() == Order.PLAIN) {
            plain.store(store);
        } else {
            store(store.cell(), store.value(), orderOf(store));
        }
    }

    private void store(int cell, long value, Order order) {
        History history = machine.history(cell);
        options.clear();
        for (int position = history.last(); position >= floor(cell, order); position--) {
            if (history.hasRoomAfter(position)) {
                options.add(position);
            }
        }
        write(cell, choose(), value, order, false, current.get());
    }

    @Override
    public void fence(Operation fence) {
        Order order = orderOf(fence);
        View before = current.get();
        if (order.acquires()) {
            current.join(acquirable.get());
        }
        if (order == Order.SEQ_CST) {
            current.join(machine.sequential.get());
            machine.sequential.set(current.get().withoutMarks());
        }
        if (order.releases()) {
            released.set(current.get());
        }
        machine.forgetPassed(actor, before);
    }

    @Override
    public long update(Operation update) {
        coverage.requireOneKind(update);
        int cell = update.cell();
        Order order = orderOf(update);
        Order onFailure = Objects.requireNonNullElse(update.failureOrder(), order.withoutRelease());
        History history = machine.history(cell);
        options.clear();
        for (int position = history.last(); position >= current.get().position(cell); position--) {
            boolean matches = !update.compares() || history.value(position) == update.expected();
            if (matches && position >= floor(cell, order) && history.hasRoomAfter(position)) {
                options.add(position);
            }
            if ((!matches || update.kind() == Kind.CAS_WEAK) && position >= floor(cell, onFailure)) {
                options.add(~position);
            }
        }
        int position = choose();
        View before = current.get();
        if (position < 0) {
            read(cell, ~position, onFailure);
            machine.forgetPassed(actor, before);
            return 0;
        }
        long old = read(cell, position, order);
        write(cell, position, update.applyTo(old), order, true, before);
        return update.compares() ? 1 : old;
    }

    /** An acquiring CAS from 0. To fail on an old message would only be to try again, so it fails on the last alone. */
    @Override
    public boolean lock(Operation lock) {
        coverage.requireOneKind(lock);
        int cell = lock.cell();
        History history = machine.history(cell);
        options.clear();
        for (int position = history.last(); position >= floor(cell, Order.ACQUIRE); position--) {
            if (history.value(position) == 0 && history.hasRoomAfter(position)) {
                options.add(position);
            } else if (position == history.last()) {
                options.add(~position);
            }
        }
        int position = choose();
        View before = current.get();
        if (position < 0) {
            read(cell, ~position, Order.RELAXED);
            machine.forgetPassed(actor, before);
            return false;
        }
        read(cell, position, Order.ACQUIRE);
        write(cell, position, 1, Order.ACQUIRE, true, before);
        return true;
    }

    @Override
    public void unlock(Operation unlock, Runnable check) {
        check.run();
        store(unlock.cell(), 0, Order.RELEASE);
    }

    @Override
    public boolean finish() {
        machine.retire(actor);
        return true;
    }

    private int floor(int cell, Order order) {
        int seen = current.get().position(cell);
        return order == Order.SEQ_CST ? Math.max(seen, machine.sequential.get().position(cell)) : seen;
    }

    private int choose() {
        return options.getInt(memory.choose(options.size()));
    }

    private long read(int cell, int position, Order order) {
        History history = machine.history(cell);
        Message message = history.messages().get(position);
        see(cell, position, order);
        acquirable.join(message.view());
        if (order.acquires()) {
            current.join(message.view());
        }
        int missed = position + 1;
        while (missed <= history.last() && history.value(missed) == message.value()) {
            missed++;
        }
        if (missed > history.last()) {
            return cells.at(cell).load();
        }
        Probe probe = memory.probe();
        if (probe != null) {
            probe.readOlder(cells.at(cell).address(), message.value(), history.value(missed));
        }
        return message.value();
    }

    /**
     * Puts a message in after that position, and ends the step.
     *
     * @param glued whether the actor has just read the message there, whose release sequence this one continues
     * @param before the actor's view as the step began
     */
    private void write(int cell, int after, long value, Order order, boolean glued, View before) {
        boolean newest = after == machine.history(cell).last();
        if (!newest) {
            machine.changeViews(view -> view.position(cell) > after ? view.at(cell, view.position(cell) + 1) : view);
        }
        see(cell, after + 1, order);
        History history = machine.history(cell);
        View view = order.releases() ? current.get() : released.get();
        view = glued ? view.join(history.messages().get(after).view()) : view;
        machine.setHistory(cell, history.insert(after + 1, new Message(value, view, glued)));
        machine.forgetPassed(actor, before);
        machine.keepToCap(cell);
        int address = cells.at(cell).address();
        // Whoever waits has a new message to look at, even if the cell's value stays.
        memory.sleep().changed(address);
        Probe probe = memory.probe();
        if (newest) {
            cells.commit(cell, value);
        } else if (probe != null) {
            probe.writeOlder(address, value);
        }
    }

    private void see(int cell, int position, Order order) {
        current.set(current.get().at(cell, position));
        if (order == Order.SEQ_CST) {
            machine.sequential.set(machine.sequential.get().at(cell, position));
        }
    }

    private static Order orderOf(Operation operation) {
        return Objects.requireNonNullElse(operation.order(), Order.SEQ_CST);
    }
}
