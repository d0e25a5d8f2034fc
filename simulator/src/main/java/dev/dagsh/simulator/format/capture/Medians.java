package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.CostTable;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.capture.Swimlane.Block;
import dev.dagsh.simulator.format.capture.Swimlane.Phase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Derives a cost table from a real run: each cost is the median of the single events that measure it, and nothing
 * else. No cost depends on the run's span.
 */
final class Medians {
    /** A walk of consumers is recorded only if it took so long. */
    private static final long SHORTEST_RESOLVE_NANOS = 1_000;

    /** So many events that each took that long. */
    private record Sample(long nanos, int events) {}

    private final Swimlane run;
    private final Rows rows;
    private final Map<Cost, List<Sample>> samples = new EnumMap<>(Cost.class);

    // By scheduler: when it wrote tokens, with how many; and when it noticed a block's end.
    private final Map<Integer, NavigableMap<Long, Integer>> tokens = new HashMap<>();
    private final Map<Integer, NavigableMap<Long, Block>> notices = new HashMap<>();

    private Medians(Swimlane run, Rows rows) {
        this.run = run;
        this.rows = rows;
        for (Block block : run.blocks()) {
            if (block.isStamped()) {
                tokens(run.chip().threadOf(block)).merge(block.dispatched(), 1, Integer::sum);
                notices(run.chip().threadOf(block)).put(block.noticed(), block);
            }
        }
    }

    static CostTable of(Swimlane run, Rows rows) {
        return new Medians(run, rows).table();
    }

    private CostTable table() {
        List<Phase> dispatches = dispatches();
        List<Phase> collects = withItems("complete");
        run.submits().forEach(this::addSubmits);
        dispatches.forEach(phase -> add(Cost.DISPATCH, phase));
        collects.forEach(phase -> add(Cost.COLLECT, phase));
        withItems("dummy", "resolve_standalone").forEach(phase -> add(Cost.RESOLVE, phase));
        // A walk of a few consumers is there only because it was slow, and says nothing of the many that were not.
        withItems("resolve").stream()
                .filter(phase -> phase.items() * Cost.RELEASE.defaultNanos() >= SHORTEST_RESOLVE_NANOS)
                .forEach(phase -> add(Cost.RELEASE, phase));
        run.byCore().forEach(this::addBlocks);
        IntStream.range(0, rows.tasks()).forEach(task -> addRings(rows.of(task)));

        Map<Cost, Long> costs = new EnumMap<>(Cost.class);
        samples.forEach((cost, ofCost) -> costs.put(cost, median(ofCost)));
        excessOfFirst(dispatches, costs.get(Cost.DISPATCH)).ifPresent(nanos -> costs.put(Cost.COLD_DISPATCH, nanos));
        excessOfFirst(collects, costs.get(Cost.COLLECT)).ifPresent(nanos -> costs.put(Cost.COLD_COLLECT, nanos));
        return new CostTable(costs);
    }

    private List<Phase> withItems(String... kinds) {
        return run.phases(kinds).stream().filter(phase -> phase.items() > 0).toList();
    }

    /** After a drain comes a {@code dispatch} that places nothing, but repeats the drain's count. */
    private List<Phase> dispatches() {
        return withItems("dispatch", "drain_prepare").stream()
                .filter(phase -> !phase.kind().equals("dispatch") || tokens.isEmpty() || wroteTokens(phase))
                .toList();
    }

    private boolean wroteTokens(Phase phase) {
        int thread = run.chip().threads().isEmpty() ? 0 : phase.thread();
        return !tokens(thread).subMap(phase.start(), true, phase.end(), true).isEmpty();
    }

    private static Optional<Long> excessOfFirst(List<Phase> phases, @Nullable Long usual) {
        return usual == null
                ? Optional.empty()
                : phases.stream().findFirst().map(first -> Math.max(0, first.nanos() - usual * first.items()));
    }

    private void addSubmits(List<Swimlane.Submit> thread) {
        for (int i = 1; i < thread.size(); i++) {
            if (thread.get(i - 1).start() != Timing.UNKNOWN) {
                add(Cost.SUBMIT, thread.get(i).start() - thread.get(i - 1).start(), 1);
            }
        }
    }

    /** The way from a staged block's token to its start includes its wait at the gate, and so measures no cost. */
    private void addBlocks(List<Block> core) {
        for (int i = 0; i < core.size(); i++) {
            Block block = core.get(i);
            if (!block.isStamped()) {
                continue;
            }
            if (i + 1 == core.size() || !waitedBehind(core.get(i + 1), block)) {
                addNotice(block);
            }
            if (rows.wasStaged(block)) {
                continue;
            }
            if (i > 0 && waitedBehind(block, core.get(i - 1))) {
                add(Cost.TURNAROUND, block.start() - core.get(i - 1).end(), 1);
            } else {
                long launch = block.start() - block.dispatched();
                add(Cost.LAUNCH, launch, 1);
                add(i == 0 ? Cost.FIRST_LAUNCH : Cost.WARM_LAUNCH, launch, 1);
                add(Cost.DOORBELL, block.setUp() == Timing.UNKNOWN ? launch : launch - block.setUp(), 1);
            }
        }
    }

    private static boolean waitedBehind(Block block, Block before) {
        return block.isStamped() && block.dispatched() < before.end();
    }

    /** Most of the wait for a scheduler is its other work, which the run itself prices. So only an idle one counts. */
    private void addNotice(Block block) {
        int thread = run.chip().threadOf(block);
        Long token = tokens(thread).lowerKey(block.noticed());
        Long notice = notices(thread).lowerKey(block.noticed());
        if ((token == null || token < block.end()) && (notice == null || notice < block.end())) {
            add(Cost.NOTICE, block.noticed() - block.end(), 1);
        }
    }

    /** One thread rings a task's staged cores in turn, so they start a ring apart. */
    private void addRings(List<Block> task) {
        List<Block> staged = task.stream().filter(rows::wasStaged).toList();
        for (int i = 1; i < staged.size(); i++) {
            add(Cost.RING, staged.get(i).start() - staged.get(i - 1).start(), 1);
        }
    }

    private NavigableMap<Long, Integer> tokens(int thread) {
        return tokens.computeIfAbsent(thread, unseen -> new TreeMap<>());
    }

    private NavigableMap<Long, Block> notices(int thread) {
        return notices.computeIfAbsent(thread, unseen -> new TreeMap<>());
    }

    private void add(Cost cost, Phase phase) {
        add(cost, phase.nanos() / phase.items(), phase.items());
    }

    /** A time that is negative, because two clocks disagree, is left out. */
    private void add(Cost cost, long nanos, int events) {
        if (nanos >= 0) {
            samples.computeIfAbsent(cost, unseen -> new ArrayList<>()).add(new Sample(nanos, events));
        }
    }

    private static long median(List<Sample> samples) {
        samples.sort(Comparator.comparingLong(Sample::nanos));
        long below = samples.stream().mapToLong(Sample::events).sum() / 2;
        int at = 0;
        while (below >= samples.get(at).events) {
            below -= samples.get(at++).events;
        }
        return samples.get(at).nanos;
    }
}
