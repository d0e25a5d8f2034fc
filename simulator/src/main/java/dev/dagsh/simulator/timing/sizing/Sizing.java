package dev.dagsh.simulator.timing.sizing;

import dev.dagsh.runtime.capacity.Demand;
import dev.dagsh.runtime.capacity.FixedLimit;
import dev.dagsh.runtime.capacity.FixedLimit.Breach;
import dev.dagsh.runtime.capacity.FixedLimits;
import dev.dagsh.runtime.capacity.HeapSearch;
import dev.dagsh.runtime.capacity.Resource;
import dev.dagsh.runtime.capacity.RingDemand;
import dev.dagsh.runtime.capacity.RingDemand.Need;
import dev.dagsh.runtime.capacity.RingFit;
import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Ranks;
import dev.dagsh.runtime.graph.ScopeStats;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Whether a graph fits a chip runtime, and the sizes with which it would. They hold on every rank. */
public final class Sizing {
    private final Settings settings;
    private final RuntimeKind runtime;
    private final List<RingSize> sizes = new ArrayList<>();
    private final List<Long> safeHeaps = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<Breach> limits;
    private final boolean scopesKnown;
    private final Demand.Bytes bytes;

    /** Refuses the host runtime, and a capture whose scope statistics are damaged. */
    public Sizing(Graph graph, Settings settings) {
        this.settings = settings;
        runtime = settings.runtime();
        if (runtime == RuntimeKind.HOST) {
            throw new BadInputException("the model of host has no sizes; use --runtime tmr or hbg");
        }
        noteWhatIsUnknown(graph);
        List<Plan> plans = Ranks.plans(new GraphScene(graph, settings).plan(), settings);
        Map<Plan, Demand> byPlan = new HashMap<>();
        List<Demand> demands = plans.stream()
                .map(plan -> byPlan.computeIfAbsent(plan, first -> Demand.of(plan, runtime)))
                .toList();
        scopesKnown = demands.stream().allMatch(Demand::scopesKnown);
        bytes = Collections.max(demands.stream().map(Demand::bytes).toList());
        limits = breaches(plans);
        List<Demand> timed = runtime == RuntimeKind.TMR ? timed(graph, plans, demands) : demands;
        List<Demand> distinct = demands.stream().distinct().toList();
        for (int ring = 0; ring < Demand.ringsOf(runtime); ring++) {
            size(ring, RingFit.of(distinct, ring, runtime), RingFit.of(timed, ring, runtime));
        }
    }

    private void noteWhatIsUnknown(Graph graph) {
        Capture capture = graph.capture();
        ScopeStats stats = capture == null ? null : capture.scopeStats();
        if (stats != null && stats.state() == ScopeStats.State.DAMAGED) {
            throw new BadInputException(stats.problem());
        }
        if (capture != null && stats == null) {
            notes.add(
                    "The capture does not say where its scopes end, and creator edges give only some of its"
                            + " allocations. A run with --enable-scope-stats records the rest, which size reads for one rank at a time.");
        } else if (stats != null && stats.state() != ScopeStats.State.WHOLE) {
            notes.add("The capture is not known in full: " + stats.problem() + ".");
        }
        if (runtime == RuntimeKind.TMR
                && graph.tasks().stream().anyMatch(task -> task.hasWait() || task.waitsFor() != null)) {
            notes.add("A kernel that waits keeps its slot until what it waits for has been submitted and run. The least"
                    + " sizes leave that out, and can deadlock; sweep with them before you rely on them.");
        }
    }

    private List<Breach> breaches(List<Plan> plans) {
        List<FixedLimits> ranks = plans.stream()
                .distinct()
                .map(plan -> new FixedLimits(plan, settings))
                .toList();
        return Stream.of(FixedLimit.values())
                .flatMap(limit -> ranks.stream()
                        .flatMap(rank -> rank.breach(limit).stream())
                        .max(Comparator.comparingLong(Breach::need))
                        .stream())
                .toList();
    }

    private List<Demand> timed(Graph graph, List<Plan> plans, List<Demand> demands) {
        TimedUse use = new TimedUse(graph, settings);
        if (use.result().status() != Status.OK) {
            notes.add("The timed run did not end well, so the peaks are those of its beginning; see dispatch.");
        }
        List<Demand> timed = new ArrayList<>();
        int firstTask = 0;
        for (int rank = 0; rank < plans.size(); rank++) {
            timed.add(use.of(demands.get(rank), firstTask));
            firstTask += plans.get(rank).graph().tasks().size();
        }
        return timed;
    }

    private void size(int ring, RingFit all, RingFit timed) {
        RingSize window = window(ring, all, timed);
        sizes.add(window);
        sizes.add(heap(ring, all, timed));
        sizes.add(pool(window, all, timed));
    }

    private RingSize window(int ring, RingFit all, RingFit timed) {
        long current = Resource.WINDOW.size(settings, ring);
        if (current != RingFit.acceptedWindow(current) && current >= all.slots()) {
            String note =
                    "The real runtime takes a window that is a power of two from 4, which " + current + " is not.";
            if (!notes.contains(note)) {
                notes.add(note);
            }
        }
        return new RingSize(
                Resource.WINDOW,
                ring,
                current,
                current >= all.slots(),
                all.leastWindow(),
                !scopesKnown,
                all.most(RingDemand::liveSlots),
                timed.most(RingDemand::liveSlots).amount(),
                timed.leastWindow(),
                current < timed.slots());
    }

    private RingSize heap(int ring, RingFit all, RingFit timed) {
        long current = Resource.HEAP.size(settings, ring);
        HeapSearch search = all.heap();
        Need need = all.most(RingDemand::liveBytes);
        long peak = timed.most(RingDemand::liveBytes).amount();
        boolean totalsKnown = scopesKnown && bytes != Demand.Bytes.SOME;
        if (totalsKnown) {
            safeHeaps.add(search.safe());
        }
        // Where a heap wraps depends on each allocation. Without those, only the bytes that are live together count.
        if (!totalsKnown || bytes == Demand.Bytes.TOTALS) {
            return new RingSize(
                    Resource.HEAP,
                    ring,
                    current,
                    current >= need.amount(),
                    search.mostLive(),
                    !totalsKnown || search.safe() > search.mostLive(),
                    need,
                    peak,
                    timed.heap().mostLive(),
                    current < peak);
        }
        HeapSearch.Found least = search.least();
        if (!least.least()) {
            notes.add("Ring " + ring + " has too many heap sizes to try each. Its size fits, but one between "
                    + Quantities.size(search.mostLive()) + " and that may fit too.");
        }
        return new RingSize(
                Resource.HEAP,
                ring,
                current,
                search.fits(current),
                least.bytes(),
                false,
                need,
                peak,
                timed.heap().fits(least.bytes())
                        ? least.bytes()
                        : timed.heap().least().bytes(),
                !timed.heap().fits(current));
    }

    /** The least pool holds whether or not the user goes down to the least window. */
    private RingSize pool(RingSize window, RingFit all, RingFit timed) {
        long current = Resource.DEP_POOL.size(settings, window.ring());
        long slots = Math.max(window.current(), window.least());
        long least = all.leastPool(slots);
        long ofTimedRun = timed.leastPool(window.unstalled());
        return new RingSize(
                Resource.DEP_POOL,
                window.ring(),
                current,
                current >= least,
                least,
                !scopesKnown && runtime == RuntimeKind.TMR,
                all.most(ring -> ring.poolEntries(slots)),
                timed.most(RingDemand::liveEntries).amount(),
                Math.max(ofTimedRun, all.leastPool(Math.max(slots, window.unstalled()))),
                current < ofTimedRun);
    }

    public RuntimeKind runtime() {
        return runtime;
    }

    public boolean fits() {
        return limits.isEmpty() && sizes.stream().allMatch(RingSize::fits);
    }

    /** By ring. */
    public List<RingSize> of(Resource resource) {
        return sizes.stream().filter(size -> size.resource() == resource).toList();
    }

    /** By ring, the heap from which every larger one fits too. Empty for a capture that does not show all its bytes. */
    public List<Long> safeHeaps() {
        return List.copyOf(safeHeaps);
    }

    /** The fixed limits that the graph passes. */
    public List<Breach> limits() {
        return limits;
    }

    /** What the figures leave out, in sentences. */
    public List<String> notes() {
        return List.copyOf(notes);
    }
}
