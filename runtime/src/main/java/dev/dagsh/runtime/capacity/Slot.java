package dev.dagsh.runtime.capacity;

import org.jspecify.annotations.Nullable;

/**
 * What one submit takes from its ring.
 *
 * @param task its number, or -1 for a bare allocation of a capture
 * @param heldUntil the first slot of the ring that is taken after its scope has ended
 * @param producers how many entries of the dependency pool it waits for
 * @param unfinished how many it takes
 * @param ownProducers the slots of its producers in the same ring, ascending
 * @param retainers tasks that keep it alive, besides those that a run of the graph knows of
 * @param site where its scope begins in the user's program, if that is known
 */
@SuppressWarnings("ArrayRecordComponent") // Slots are never compared.
public record Slot(
        int task,
        String name,
        long bytes,
        int heldUntil,
        int producers,
        int unfinished,
        int[] ownProducers,
        int[] retainers,
        @Nullable String site) {
    /** In a run in which it had these edges. Where the tail stood in that run already allows for them. */
    public Slot withEdges(int found, int foundUnfinished) {
        return new Slot(task, name, bytes, heldUntil, found, foundUnfinished, Demand.NONE, retainers, site);
    }
}
