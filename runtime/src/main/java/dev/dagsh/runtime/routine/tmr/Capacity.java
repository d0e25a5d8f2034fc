package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.capacity.Demand;
import dev.dagsh.runtime.capacity.FixedLimits;
import dev.dagsh.runtime.capacity.HeapSearch;
import dev.dagsh.runtime.capacity.Resource;
import dev.dagsh.runtime.capacity.RingDemand;
import dev.dagsh.runtime.capacity.RingFit;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.chip.StopFlag;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.Scopes;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;

/** Says why a graph did not fit, and gives a size that would do, and that the real runtime accepts. */
final class Capacity {
    private final TmrRuntime tmr;
    private final RunContext run;
    private final Settings settings;

    Capacity(TmrRuntime tmr) {
        this.tmr = tmr;
        run = tmr.run;
        settings = run.settings();
    }

    void judge(StopFlag stop) {
        Phrase message = switch (stop.reason()) {
            case WINDOW_TOO_SMALL -> noSlot(stop.task());
            case HEAP_TOO_SMALL -> noBytes(stop.task());
            case DEP_POOL_TOO_SMALL -> noEntries(stop.task(), "dependency");
            case SPILL_POOL_TOO_SMALL -> noEntries(stop.task(), "spill");
            case MAP_FULL ->
                Phrase.of("The TensorMap, which all rings share, is full at " + FixedLimits.MAP_ENTRIES
                        + " entries, and none can retire (error 11).\nNo setting raises that: end scopes sooner.");
            default -> null;
        };
        if (message != null) {
            throw new Fault(FaultKind.CAPACITY, message);
        }
    }

    private Phrase noSlot(int task) {
        Ring ring = tmr.rings.of(task);
        Scopes scopes = tmr.scopes;
        boolean oneScope = Arrays.stream(ring.tasks, tmr.rings.id(ring.oldest()), tmr.rings.id(task))
                .allMatch(
                        live -> scopes.endsAt(live) == scopes.endsAt(task) && scopes.depth(live) == scopes.depth(task));
        return Phrase.of(
                run.mention(task),
                " finds no slot in ring " + ring.index + ": a window of " + ring.window + " holds " + (ring.window - 1)
                        + ", and the scope of the oldest, ",
                run.mention(ring.oldest()),
                ", is still open (error " + (oneScope ? 1 : 3) + ").",
                advice(
                        Resource.WINDOW,
                        (fit, index) -> RingFit.acceptedWindow(Math.max(fit.slots(), settings.window(index)))));
    }

    private Phrase noBytes(int task) {
        Ring ring = tmr.rings.of(task);
        long size = settings.heapBytes(ring.index);
        Phrase cause = tmr.rings.bytes(task) > size
                ? Phrase.of("the heap has only ", Quantities.size(size))
                : Phrase.of(
                        "the rest of its " + Quantities.size(size) + " is held from ",
                        run.mention(ring.oldest()),
                        " on, whose scope is still open");
        return Phrase.of(
                run.mention(task),
                " needs " + Quantities.size(tmr.rings.bytes(task)) + " in ring " + ring.index + ", but ",
                cause,
                " (error 2).",
                advice(Resource.HEAP, this::heapThatFits));
    }

    /** The present size, or else the least larger power of two that does. */
    private long heapThatFits(RingFit fit, int ring) {
        long size = Math.max(HeapSearch.LEAST, settings.heapBytes(ring));
        while (!fit.heap().fits(size)) {
            size = Long.highestOneBit(size) << 1;
        }
        return size;
    }

    private Phrase noEntries(int task, String pool) {
        Ring ring = tmr.rings.of(task);
        boolean isOpen = tmr.scopes.endsAt(ring.oldest()) > tmr.scopes.submittedAt(task);
        long window =
                IntStream.range(0, Rings.COUNT).map(settings::window).max().orElseThrow();
        return Phrase.of(
                run.mention(task),
                " finds no room for its edges in the " + pool + " pool of ring " + ring.index + ", which has "
                        + Resource.DEP_POOL.size(settings, ring.index)
                        + " entries. No more come back, as the tail is at ",
                run.mention(ring.oldest()),
                isOpen ? ", whose scope is still open" : ", a producer that it holds",
                " (error 4).",
                advice(
                        Resource.DEP_POOL,
                        (fit, index) -> Math.max(fit.leastPool(window), Resource.DEP_POOL.size(settings, index))));
    }

    /** One size for all rings if that is what the setting has, and else one for each. It holds on every rank. */
    private String advice(Resource resource, ToLongBiFunction<RingFit, Integer> sizeFor) {
        List<Demand> ranks = IntStream.range(0, run.machine().ranks())
                .mapToObj(rank -> run.machine().chip(rank).plan())
                .distinct()
                .map(plan -> Demand.ofRun(plan, RuntimeKind.TMR))
                .toList();
        long[] sizes = IntStream.range(0, Rings.COUNT)
                .mapToLong(ring -> resource.size(settings, ring))
                .toArray();
        if (Arrays.stream(sizes).distinct().count() == 1) {
            List<RingDemand> all =
                    ranks.stream().flatMap(rank -> rank.rings().stream()).toList();
            Arrays.fill(sizes, sizeFor.applyAsLong(new RingFit(all, RuntimeKind.TMR), 0));
        } else {
            Arrays.setAll(sizes, ring -> sizeFor.applyAsLong(RingFit.of(ranks, ring, RuntimeKind.TMR), ring));
        }
        return "\nIt would fit with " + resource.option(RuntimeKind.TMR, sizes) + ".";
    }
}
