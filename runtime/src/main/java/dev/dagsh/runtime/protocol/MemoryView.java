package dev.dagsh.runtime.protocol;

import java.util.List;

/** Memory as one actor sees it, under some memory model. Each call is part of one step, and may {@code choose}. */
interface MemoryView {
    long load(Operation load);

    void store(Operation store);

    void fence(Operation fence);

    /** Does a read-modify-write. Returns the old value; or for a {@code cas}, 1 if it stored and else 0. */
    long update(Operation update);

    /** Makes the cell 1 if it is 0, and tells whether it was. */
    boolean lock(Operation lock);

    /** Makes the cell 0. Just before, {@code check} throws if the actor has no right to. */
    void unlock(Operation unlock, Runnable check);

    /** The actor's code has returned. Tells whether it may leave, with nothing of its own still under way. */
    boolean finish();

    /** Its stores that others cannot see yet. */
    default List<StoreBuffer.Store> pending() {
        return List.of();
    }
}
