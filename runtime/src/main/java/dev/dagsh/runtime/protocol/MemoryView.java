package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.protocol.StoreBuffer.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Memory as one actor sees it. The memory models differ only in how many store buffers stand between the two: none
 * under {@code sc}, one under {@code tso}, and one for each cell under {@code pso}.
 */
final class MemoryView {
    private final SharedCells cells;
    private final List<StoreBuffer> buffers = new ArrayList<>();

    MemoryView(String actor, MemoryModel model, SharedCells cells, Function<String, StoreBuffer> newBuffer) {
        this.cells = cells;
        if (model == MemoryModel.TSO) {
            buffers.add(newBuffer.apply(actor + StoreBuffer.SUFFIX));
        } else if (model == MemoryModel.PSO) {
            for (int cell = 0; cell < cells.size(); cell++) {
                buffers.add(newBuffer.apply(actor + StoreBuffer.SUFFIX + "." + cells.name(cell)));
            }
        }
    }

    /** Its own newest store to the cell, if that is still buffered, and else what all can see. */
    long load(int cell) {
        Store own = buffers.isEmpty() ? null : bufferFor(cell).newest(cell);
        return own == null ? cells.at(cell).load() : own.value();
    }

    void store(int cell, Operation store) {
        if (buffers.isEmpty()) {
            cells.commit(cell, store.value());
        } else {
            bufferFor(cell).add(new Store(cell, store));
        }
    }

    /** Makes all its stores visible. */
    void drain() {
        buffers.forEach(StoreBuffer::drain);
    }

    /** Its stores that others cannot see yet. */
    List<Store> pending() {
        List<Store> stores = new ArrayList<>();
        buffers.forEach(buffer -> stores.addAll(buffer.pending()));
        return stores;
    }

    private StoreBuffer bufferFor(int cell) {
        return buffers.get(buffers.size() == 1 ? 0 : cell);
    }
}
