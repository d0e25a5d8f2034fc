package dev.dagsh.simulator.format.capture;

import static dev.dagsh.simulator.format.capture.Swimlane.UNKNOWN;

import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.CostTable;
import dev.dagsh.simulator.format.capture.Swimlane.Block;
import dev.dagsh.simulator.format.capture.Swimlane.Phase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Derives a cost table from a real run: each cost is the median of the single events of its kind. */
final class Medians {
    /** So many events that each took that long. */
    private record Sample(long nanos, int events) {}

    private final Swimlane run;
    private final Map<Cost, List<Sample>> samples = new EnumMap<>(Cost.class);
    private final Map<Integer, NavigableSet<Long>> stampsByThread = new HashMap<>();

    private Medians(Swimlane run) {
        this.run = run;
    }

    static CostTable of(Swimlane run) {
        Medians medians = new Medians(run);
        run.submitPeriods().forEach(period -> medians.add(Cost.SUBMIT, period, 1));
        run.phases().forEach(medians::addPhase);
        medians.addBlocks();
        Map<Cost, Long> costs = new EnumMap<>(Cost.class);
        medians.samples.forEach((cost, ofCost) -> costs.put(cost, median(ofCost)));
        return new CostTable(costs);
    }

    private void addPhase(Phase phase) {
        long each = phase.nanos() / Math.max(1, phase.items());
        switch (phase.kind()) {
            case "dispatch" -> add(Cost.DISPATCH, each, phase.items());
            case "complete" -> add(Cost.COLLECT, each, phase.items());
            case "resolve" -> add(Cost.RELEASE, each, phase.items());
            default -> {}
        }
    }

    private void addBlocks() {
        List<Block> blocks = run.blocks().stream()
                .filter(block -> block.dispatched() != UNKNOWN && block.noticed() != UNKNOWN)
                .sorted(Comparator.comparingInt(Block::core).thenComparingLong(Block::start))
                .toList();
        for (Block block : blocks) {
            stamps(block).add(block.dispatched());
            stamps(block).add(block.noticed());
        }
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            if (i > 0 && waitedBehind(block, blocks.get(i - 1))) {
                add(Cost.TURNAROUND, block.start() - blocks.get(i - 1).end(), 1);
            } else {
                addLaunch(block);
            }
            if (i + 1 == blocks.size() || !waitedBehind(blocks.get(i + 1), block)) {
                addNotice(block);
            }
        }
    }

    private static boolean waitedBehind(Block block, Block before) {
        return block.core() == before.core() && block.dispatched() < before.end();
    }

    private void addLaunch(Block block) {
        long launch = block.start() - block.dispatched();
        add(Cost.LAUNCH, launch, 1);
        add(Cost.DOORBELL, block.setUp() == UNKNOWN ? launch : launch - block.setUp(), 1);
    }

    /** Most of the wait for a scheduler is its other work, which the run itself prices. So only an idle one counts. */
    private void addNotice(Block block) {
        Long previous = stamps(block).lower(block.noticed());
        if (previous == null || previous < block.end()) {
            add(Cost.NOTICE, block.noticed() - block.end(), 1);
        }
    }

    private NavigableSet<Long> stamps(Block block) {
        return stampsByThread.computeIfAbsent(run.threadOf(block), thread -> new TreeSet<>());
    }

    /** A time that is unknown, or negative because two clocks disagree, is left out. */
    private void add(Cost cost, long nanos, int events) {
        if (nanos >= 0 && events > 0) {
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
