package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Sleep;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A queue of stores that only their maker can see yet. It is an actor too, whose step flushes the oldest, so strategies
 * and the search choose when each store arrives. One cell holds the queue's number, and reads as the queue itself.
 */
final class StoreBuffer implements Actor {
    static final String SUFFIX = ".buffer";
    /** As in hardware, one more store pushes the oldest out. */
    static final int CAPACITY = 64;

    /** @param wave how many barriers hold it back */
    record Store(Operation operation, int wave) {
        @Override
        public String toString() {
            return operation.name() + " = " + operation.value();
        }
    }

    private final String name;
    private final int number;
    private final SharedCells cells;
    private final Sleep sleep;
    private final Numbering<List<Store>> queues;
    private final Cell queue;
    private final BufferedView view;
    private final Runnable afterStep;

    /** @param afterStep told of each flush that is a step of its own */
    StoreBuffer(String name, int number, ProtocolModel.Parts parts, BufferedView view, Runnable afterStep) {
        this.name = name;
        this.number = number;
        this.view = view;
        this.afterStep = afterStep;
        cells = parts.cells();
        queues = parts.learnt().queues;
        sleep = parts.memory().sleep();
        queue = parts.memory().layout().cell(name, this::show);
    }

    /** Oldest first. */
    List<Store> pending() {
        return queues.valueOf(queue.peek());
    }

    /** The store that its maker would read from that cell, if there is one. */
    @Nullable
    Store newest(int cell) {
        List<Store> stores = pending();
        for (int i = stores.size() - 1; i >= 0; i--) {
            if (stores.get(i).operation.cell() == cell) {
                queue.load(); // A trace shows where the value came from.
                return stores.get(i);
            }
        }
        return null;
    }

    void add(Store store) {
        List<Store> longer = new ArrayList<>(pending());
        longer.add(store);
        become(longer);
    }

    boolean canFlush() {
        List<Store> stores = pending();
        return !stores.isEmpty() && stores.get(0).wave == 0;
    }

    void flush() {
        List<Store> stores = queues.valueOf(queue.load());
        become(List.copyOf(stores.subList(1, stores.size())));
        view.afterFlush();
        Operation oldest = stores.get(0).operation;
        cells.commit(oldest.cell(), oldest.value());
    }

    /** One barrier fewer holds its stores back. */
    void advance() {
        if (!pending().isEmpty()) {
            become(pending().stream()
                    .map(store -> new Store(store.operation, store.wave - 1))
                    .toList());
        }
    }

    private void become(List<Store> stores) {
        queue.store(queues.numberOf(stores));
        sleep.setAwake(number, canFlush());
    }

    private String show(long queued) {
        return queued == 0
                ? "empty"
                : queues.valueOf(queued).stream()
                        .map(store -> "| ".repeat(Math.min(store.wave, 1))
                                + (name.endsWith(SUFFIX) ? store.toString() : Long.toString(store.operation.value())))
                        .collect(Collectors.joining(", ", "[", "]"));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Role role() {
        return Role.STORE_BUFFER;
    }

    @Override
    public void step() {
        if (canFlush()) {
            flush();
            afterStep.run();
        } else {
            sleep.block();
        }
    }

    @Override
    public String nextStep() {
        List<Store> stores = pending();
        if (stores.isEmpty()) {
            return "flush";
        }
        Operation store = stores.get(0).operation;
        return "flush " + store.name() + store.where();
    }

    @Override
    public Phrase waitsFor() {
        return Phrase.of(pending().isEmpty() ? "a store" : "the stores before a release to reach memory");
    }
}
