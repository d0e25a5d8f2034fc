package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Sleep;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A queue of stores that only their maker can see yet. It is an actor too, whose step flushes the oldest, so strategies
 * and the search choose when each store arrives. One cell holds a hash of the queue, and reads as the queue itself.
 */
final class StoreBuffer implements Actor {
    static final String SUFFIX = ".buffer";
    /** As in hardware, one more store pushes the oldest out. */
    static final int CAPACITY = 64;

    private static final int MOST_QUEUES_KEPT = 1 << 14;

    /** A store, and the operation that made it. */
    record Store(int cell, Operation operation) {
        long value() {
            return operation.value();
        }

        @Override
        public String toString() {
            return operation.cell() + " = " + value();
        }
    }

    private final String name;
    private final int number;
    private final SharedCells cells;
    private final Sleep sleep;
    private final Spinners spinners;
    private final Cell queue;
    private final Runnable onFlush;
    private final Long2ObjectMap<List<Store>> queues = new Long2ObjectOpenHashMap<>();

    /** @param onFlush told of each flush that is a step of its own */
    StoreBuffer(String name, int number, ProtocolModel.Parts parts, Runnable onFlush) {
        this.name = name;
        this.number = number;
        this.onFlush = onFlush;
        cells = parts.cells();
        spinners = parts.spinners();
        sleep = parts.memory().sleep();
        queue = parts.memory().layout().cell(name, this::show);
    }

    /** For a run that starts, with the memory as new. */
    void start() {
        sleep.setAwake(number, false);
        if (queues.size() > MOST_QUEUES_KEPT) {
            queues.clear();
        }
    }

    /** Oldest first. */
    List<Store> pending() {
        return queueOf(queue.peek());
    }

    /** The store that its maker would read from that cell, if there is one. */
    @Nullable
    Store newest(int cell) {
        List<Store> stores = pending();
        for (int i = stores.size() - 1; i >= 0; i--) {
            if (stores.get(i).cell == cell) {
                queue.load(); // A trace shows where the value came from.
                return stores.get(i);
            }
        }
        return null;
    }

    void add(Store store) {
        if (pending().size() == CAPACITY) {
            flush();
        }
        List<Store> longer = new ArrayList<>(pending());
        longer.add(store);
        become(longer);
    }

    void drain() {
        while (queue.peek() != 0) {
            flush();
        }
    }

    private void flush() {
        List<Store> stores = queueOf(queue.load());
        become(List.copyOf(stores.subList(1, stores.size())));
        cells.commit(stores.get(0).cell, stores.get(0).value());
    }

    private void become(List<Store> stores) {
        long hash = 0;
        for (Store store : stores) {
            hash = Precedents.extend(Precedents.extend(hash, store.cell), store.value());
            hash = Precedents.extend(hash, Objects.hashCode(store.operation.place()));
        }
        queues.put(hash, stores);
        queue.store(hash);
        sleep.setAwake(number, !stores.isEmpty());
    }

    private List<Store> queueOf(long hash) {
        return queues.getOrDefault(hash, List.of());
    }

    private String show(long hash) {
        return hash == 0
                ? "empty"
                : queueOf(hash).stream()
                        .map(store -> name.endsWith(SUFFIX) ? store.toString() : Long.toString(store.value()))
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
        if (queue.peek() == 0) {
            sleep.block();
        } else {
            flush();
            onFlush.run();
        }
        spinners.wakeIfAlone();
    }

    @Override
    public String nextStep() {
        List<Store> stores = pending();
        if (stores.isEmpty()) {
            return "flush";
        }
        Operation store = stores.get(0).operation;
        return "flush " + store.cell() + store.where();
    }

    @Override
    public Phrase waitsFor() {
        return Phrase.of("a store");
    }
}
