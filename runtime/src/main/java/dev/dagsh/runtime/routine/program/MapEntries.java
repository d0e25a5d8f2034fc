package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Inference;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.tensor.Overlap;
import dev.dagsh.runtime.tensor.View;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The TensorMap during a run. The plan has worked out all the geometry, so a cell for each entry is enough. */
public final class MapEntries {
    /**
     * The map at one step.
     *
     * @param live the entries that a lookup could find, oldest first
     * @param newestRun the run of the entry that was inserted last
     */
    public record Standing(List<Inference.Entry> live, int newestRun) {}

    private static final String REGION = "map";
    private static final Format STATE = Format.words("absent", "live", "gone");
    private static final long LIVE = 1;
    private static final long GONE = 2;

    private final Plan plan;
    private final Cells state;
    private final int[] firstOwned;
    private final int[] nextOwned;
    /** Each key's entries, as a cycle. */
    private final int[] nextOfKey;

    public MapEntries(RunContext run) {
        plan = run.plan();

        state = run.layout().cells(REGION, plan.entries(), Format.naming(entry -> name(run, (int) entry)), STATE);
        firstOwned = new int[run.tasks()];
        nextOwned = new int[plan.entries()];
        nextOfKey = cyclesByKey(plan);
        Arrays.fill(firstOwned, -1);
        for (int entry = plan.entries() - 1; entry >= 0; entry--) {
            int owner = plan.entryOwner(entry);
            if (owner >= 0) {
                nextOwned[entry] = firstOwned[owner];
                firstOwned[owner] = entry;
            }
        }
    }

    private static int[] cyclesByKey(Plan plan) {
        int[] next = new int[plan.entries()];
        Int2IntMap firstOfKey = new Int2IntOpenHashMap();
        for (int entry = 0; entry < next.length; entry++) {
            firstOfKey.putIfAbsent(plan.entryKey(entry), entry);
            int first = firstOfKey.get(plan.entryKey(entry));
            next[entry] = entry == first ? entry : next[first];
            next[first] = entry;
        }
        return next;
    }

    private Phrase name(RunContext run, int entry) {
        int owner = plan.entryOwner(entry);
        return Phrase.of(plan.entryView(entry), " of ", owner < 0 ? plan.entryOwnerName(entry) : run.mention(owner));
    }

    public boolean isLive(int entry) {
        return state.glance(entry) == LIVE;
    }

    public void insert(int entry) {
        state.store(entry, LIVE);
    }

    /** Returns whether the entry was live. */
    public boolean remove(int entry) {
        boolean live = isLive(entry);
        if (live) {
            state.store(entry, GONE);
        }
        return live;
    }

    /** Returns how many were live. */
    public int removeAll(int[] entries) {
        int removed = 0;
        for (int entry : entries) {
            removed += remove(entry) ? 1 : 0;
        }
        return removed;
    }

    /** Removes the entries that still name the task, and returns how many there were. */
    public int removeOwnedBy(int task) {
        int removed = 0;
        for (int entry = firstOwnedBy(task); entry >= 0; entry = nextOwned(entry)) {
            removed += remove(entry) ? 1 : 0;
        }
        return removed;
    }

    /** Removes every entry of the same run and buffer as this one. */
    public void removeKeyOf(int entry) {
        int other = entry;
        do {
            remove(other);
            other = nextOfKey[other];
        } while (other != entry);
    }

    /** The first entry that the task ever owns, or -1. */
    public int firstOwnedBy(int task) {
        return firstOwned[task];
    }

    /** The next entry with the same owner, or -1. */
    public int nextOwned(int entry) {
        return nextOwned[entry];
    }

    /** See {@link TaskRuntime#entryBetween}. */
    public Fault.@Nullable Clue entryBetween(int producer, int consumer) {
        for (int entry = firstOwnedBy(producer); entry >= 0; entry = nextOwned(entry)) {
            for (Argument argument : plan.graph().tasks().get(consumer).arguments()) {
                View written = plan.entryView(entry);
                if (argument.view().tensor().equals(written.tensor())
                        && Overlap.of(argument.view(), written) != Overlap.NONE) {
                    return new Fault.Clue("That edge should have come from", state.address(entry));
                }
            }
        }
        return null;
    }

    /** The map of the first rank as it stands; null if its runtime keeps none while it runs. */
    public static @Nullable Standing standing(Machine machine) {
        Plan first = machine.chip(0).plan();
        Region cells = machine.memory().layout().regions().stream()
                .filter(region -> region.name().equals(REGION))
                .findFirst()
                .orElse(null);
        if (cells == null) {
            return null;
        }
        List<Inference.Entry> live = new ArrayList<>();
        int newestRun = 0;
        for (int number = 0; number < first.entries(); number++) {
            long now = machine.memory().peek(cells.base() + number);
            Inference.Entry entry = first.entry(number);
            if (entry != null && (now == LIVE || now == GONE)) {
                newestRun = entry.run();
                if (now == LIVE) {
                    live.add(entry);
                }
            }
        }
        return new Standing(live, newestRun);
    }

    /** The entries that have been inserted so far. */
    public Table describe() {
        List<List<String>> rows = new ArrayList<>();
        for (int entry = 0; entry < plan.entries(); entry++) {
            if (state.peek(entry) != 0) {
                rows.add(List.of(
                        plan.entryView(entry).toString(), plan.entryOwnerName(entry), STATE.show(state.peek(entry))));
            }
        }
        return new Table("map", List.of("view", "producer", "entry"), rows);
    }
}
