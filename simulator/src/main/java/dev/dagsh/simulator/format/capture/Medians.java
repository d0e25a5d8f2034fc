package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.CostTable;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.capture.Swimlane.Block;
import dev.dagsh.simulator.format.capture.Swimlane.Phase;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Derives a cost table from a real run: each cost is the median of the single events that measure it, and nothing
 * else. No cost depends on the run's span.
 */
final class Medians {
    /** A walk of consumers is recorded only if it took so long. */
    private static final long SHORTEST_RESOLVE_NANOS = 1_000;

    private final Swimlane run;
    private final Rows rows;
    private final Map<Cost, Samples> samples = new EnumMap<>(Cost.class);
    private final Map<Cost, Long> costs = new EnumMap<>(Cost.class);

    // By scheduler: when it wrote a block's token, and when it noticed a block's end.
    private final Map<Integer, NavigableMap<Long, Block>> tokens = new HashMap<>();
    private final Map<Integer, NavigableMap<Long, Block>> notices = new HashMap<>();

    private Medians(Swimlane run, Rows rows) {
        this.run = run;
        this.rows = rows;
        for (Block block : run.blocks()) {
            if (block.isStamped()) {
                tokens(run.chip().threadOf(block)).put(block.dispatched(), block);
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

        samples.forEach((cost, ofCost) -> costs.put(cost, ofCost.median()));
        addPasses(dispatches, Cost.DISPATCH, Cost.FIRST_DISPATCH, Cost.FURTHER_DISPATCH, Cost.COLD_DISPATCH);
        addPasses(collects, Cost.COLLECT, Cost.FIRST_COLLECT, Cost.FURTHER_COLLECT, Cost.COLD_COLLECT);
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

    /** Each scheduler's first pass finds its caches cold, and the run's first most of all. */
    private void addPasses(List<Phase> passes, Cost usual, Cost first, Cost further, Cost cold) {
        Long each = costs.get(usual);
        if (each == null) {
            return;
        }
        Set<Integer> warm = new HashSet<>();
        Optional<PassCost> line = PassCost.of(
                passes.stream().filter(pass -> !warm.add(pass.thread())).toList());
        line.ifPresent(known -> costs.putAll(Map.of(first, known.firstNanos(), further, known.furtherNanos())));
        long expected =
                line.orElse(new PassCost(each, each)).nanos(passes.get(0).items());
        costs.put(cold, Math.max(0, passes.get(0).nanos() - expected));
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

    private NavigableMap<Long, Block> tokens(int thread) {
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
            samples.computeIfAbsent(cost, unseen -> new Samples()).add(nanos, events);
        }
    }
}
