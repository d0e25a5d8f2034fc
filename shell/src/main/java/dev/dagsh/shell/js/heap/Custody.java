package dev.dagsh.shell.js.heap;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands a realm's objects back and forth between its script and the runs that call its functions. The script may look
 * at what runs have left. Later runs must not, so that is taken back first, but for what the script has since changed.
 */
public final class Custody {
    /** The heap that is clean as the script now stands, if the script has not run since it was made. */
    private @Nullable Heap fresh;
    /** Null while the script has the objects. */
    private @Nullable Heap held;
    /** How the script's state differs from the clean one of an older heap that is held, as by the debugger. */
    private List<Change> setAside = List.of();

    private List<Change> leftovers = List.of();

    /** The heap for runs that begin now. */
    public Heap heap() {
        if (fresh == null) {
            letGo();
            takeBackLeftovers();
            fresh = new Heap();
            held = fresh;
        }
        return fresh;
    }

    /** Later runs get a new heap, and the memory of this one goes with the last model that uses it. */
    public void renew() {
        fresh = null;
    }

    /** Before a call in that heap. */
    public void take(Heap heap) {
        if (!heap.equals(held)) {
            letGo();
            takeBackLeftovers();
            setAside = heap.sinceClean();
            heap.abandon();
            held = heap;
        }
    }

    /**
     * Before the script goes on.
     *
     * @param effects makes, through {@link #within} and {@link #show}, the changes that the script should find
     */
    public void giveBack(@Nullable Heap heap, Runnable effects) {
        letGo();
        fresh = null;
        if (heap == null) {
            return;
        }
        takeBackLeftovers();
        IdentityHashMap<Original, Contents> before = new IdentityHashMap<>();
        heap.sinceClean().forEach(change -> before.put(change.original(), change.to()));
        try {
            effects.run();
        } finally {
            leftovers = new ArrayList<>();
            for (Change change : heap.sinceClean()) {
                Contents from = before.getOrDefault(change.original(), change.from());
                if (!from.isCurrent()) {
                    leftovers.add(new Change(change.original(), from, change.to()));
                }
            }
        }
    }

    /** Gives the script's variables the values that they have in an outer state. */
    public void show(Heap heap, int outer) {
        Change.merge(heap.changesOf(outer));
    }

    /** The same, for the time of one call. */
    public void within(Heap heap, int outer, Runnable call) {
        List<Change> changes = heap.changesOf(outer);
        Change.merge(changes);
        try {
            call.run();
        } finally {
            undo(changes);
        }
    }

    private void letGo() {
        if (held != null) {
            held.leave();
            setAside.forEach(change -> change.to().restore());
        }
        setAside = List.of();
        held = null;
    }

    private void takeBackLeftovers() {
        undo(leftovers);
        leftovers = List.of();
    }

    private static void undo(List<Change> changes) {
        Change.merge(changes.stream().map(Change::reversed).toList());
    }
}
