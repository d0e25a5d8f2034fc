package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.protocol.Operation.Kind;
import dev.dagsh.runtime.protocol.StoreBuffer.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The memory models that differ only in how many store buffers stand between an actor and memory: none under
 * {@code sc}, one under {@code tso}, and one for each cell under {@code pso}.
 *
 * <p>An order maps as a compiler maps it. Loads are never reordered here, so acquiring costs nothing. A {@code seq_cst}
 * store or fence drains the buffers. Releasing is a barrier between stores, which only {@code pso} needs.
 */
final class BufferedView implements MemoryView {
    private final MemoryModel model;
    private final Memory memory;
    private final SharedCells cells;
    private final Coverage coverage;
    private final List<StoreBuffer> buffers = new ArrayList<>();
    /** The address of the wave that the next store joins: how many barriers have buffered stores before them. */
    private final int wave;

    /** @param newBuffer makes a buffer of that name, for this view */
    BufferedView(
            String actor,
            MemoryModel model,
            ProtocolModel.Parts parts,
            BiFunction<String, BufferedView, StoreBuffer> newBuffer) {
        this.model = model;
        memory = parts.memory();
        cells = parts.cells();
        coverage = parts.coverage();
        wave = cells.hidden(actor + ".barriers", model == MemoryModel.PSO ? 1 : 0);
        if (model == MemoryModel.TSO) {
            buffers.add(newBuffer.apply(actor + StoreBuffer.SUFFIX, this));
        } else if (model == MemoryModel.PSO) {
            for (int cell = 0; cell < cells.size(); cell++) {
                buffers.add(newBuffer.apply(actor + StoreBuffer.SUFFIX + "." + cells.name(cell), this));
            }
        }
    }

    /** Its own newest store to the cell, if that is still buffered, and else what all can see. */
    @Override
    public long load(Operation load) {
        noteOrder(load);
        Store own = buffers.isEmpty() ? null : bufferFor(load.cell()).newest(load.cell());
        return own == null ? cells.at(load.cell()).load() : own.operation().value();
    }

    @Override
    public void store(Operation store) {
        noteOrder(store);
        if (buffers.isEmpty() || store.order() == Order.SEQ_CST) {
            drain();
            cells.commit(store.cell(), store.value());
            return;
        }
        if (store.order() == Order.RELEASE) {
            barrier();
        }
        StoreBuffer buffer = bufferFor(store.cell());
        if (buffer.pending().size() == StoreBuffer.CAPACITY) {
            drainWavesBefore(buffer);
            buffer.flush();
        }
        buffer.add(new Store(store, wave()));
    }

    @Override
    public void fence(Operation fence) {
        noteOrder(fence);
        if (fence.order() == null || fence.order() == Order.SEQ_CST) {
            drain();
        } else if (fence.order().releases()) {
            barrier();
        }
    }

    @Override
    public long update(Operation update) {
        noteOrder(update);
        if (model == MemoryModel.PSO
                && update.order() != null
                && !update.order().releases()) {
            while (wave() > 0) {
                drainFirstWave();
            }
            for (StoreBuffer own = bufferFor(update.cell()); own.canFlush(); ) {
                own.flush();
            }
        } else {
            drain();
        }
        long old = cells.at(update.cell()).load();
        boolean stores = !update.compares()
                || (old == update.expected() && (update.kind() == Kind.CAS || memory.choose(2) == 0));
        if (stores) {
            cells.commit(update.cell(), update.applyTo(old));
        }
        return update.compares() ? (stores ? 1 : 0) : old;
    }

    @Override
    public boolean lock(Operation lock) {
        drain();
        if (cells.at(lock.cell()).isSet()) {
            return false;
        }
        cells.commit(lock.cell(), 1);
        return true;
    }

    @Override
    public void unlock(Operation unlock, Runnable check) {
        drain();
        check.run();
        cells.commit(unlock.cell(), 0);
    }

    @Override
    public boolean finish() {
        return pending().isEmpty();
    }

    @Override
    public List<Store> pending() {
        List<Store> stores = new ArrayList<>();
        buffers.forEach(buffer -> stores.addAll(buffer.pending()));
        return stores;
    }

    /** A store has reached memory. If it was the last before a barrier, those after the barrier may follow. */
    void afterFlush() {
        if (wave() > 0 && pending().stream().noneMatch(store -> store.wave() == 0)) {
            buffers.forEach(StoreBuffer::advance);
            memory.poke(wave, wave() - 1L);
        }
    }

    private int wave() {
        return model == MemoryModel.PSO ? (int) memory.peek(wave) : 0;
    }

    private void barrier() {
        if (model == MemoryModel.PSO && pending().stream().anyMatch(store -> store.wave() == wave())) {
            memory.poke(wave, wave() + 1L);
        }
    }

    /** Makes all its stores visible. */
    private void drain() {
        while (wave() > 0) {
            drainFirstWave();
        }
        drainFirstWave();
    }

    private void drainWavesBefore(StoreBuffer buffer) {
        while (buffer.pending().get(0).wave() > 0) {
            drainFirstWave();
        }
    }

    private void drainFirstWave() {
        int before = wave();
        for (StoreBuffer buffer : buffers) {
            while (wave() == before && buffer.canFlush()) {
                buffer.flush();
            }
        }
    }

    private StoreBuffer bufferFor(int cell) {
        return buffers.get(buffers.size() == 1 ? 0 : cell);
    }

    private void noteOrder(Operation operation) {
        if (operation.order() != null && model == MemoryModel.SC) {
            coverage.ignore("memory orders are ignored under sc");
        } else if (operation.order() == Order.PLAIN) {
            coverage.ignore("races on plain cells are ignored under tso and pso");
        }
    }
}
