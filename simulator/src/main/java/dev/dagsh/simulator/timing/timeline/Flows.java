package dev.dagsh.simulator.timing.timeline;

import dev.dagsh.runtime.routine.program.Machine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The promised edges of a run, each from its producer's last block to its consumer's first. */
final class Flows {
    record Flow(Bar from, Bar to) {
        /** The consumer did not wait. */
        boolean broken() {
            return from.kind() == Bar.Kind.UNFINISHED || from.end() > to.start();
        }
    }

    private final @Nullable Machine graph;
    private final @Nullable Bar[] first;
    private final @Nullable Bar[] last;

    Flows(Timeline timeline) {
        graph = timeline.graph();
        first = new Bar[timeline.model().taskNames().size()];
        last = new Bar[first.length];
        for (Bar bar : timeline.bars()) {
            if (bar.runs()) {
                Bar earliest = first[bar.task()];
                first[bar.task()] = earliest == null || bar.start() < earliest.start() ? bar : earliest;
                last[bar.task()] = later(last[bar.task()], bar);
            }
        }
    }

    int tasks() {
        return first.length;
    }

    /** Those of the task's edges whose two tasks both started on a core. */
    List<Flow> into(int task) {
        List<Flow> flows = new ArrayList<>();
        Bar to = first[task];
        if (graph != null && to != null) {
            for (int producer : graph.promised(task)) {
                Bar from = last[producer];
                if (from != null) {
                    flows.add(new Flow(from, to));
                }
            }
        }
        return flows;
    }

    /** From the task that ended last, back through the producer that each one waited for longest. */
    List<Flow> lastChain() {
        Bar end = null;
        for (Bar bar : last) {
            end = bar == null ? end : later(end, bar);
        }
        List<Flow> chain = new ArrayList<>();
        for (List<Flow> flows = end == null ? List.of() : into(end.task()); !flows.isEmpty(); ) {
            Flow latest = flows.stream()
                    .max(Comparator.comparingLong(flow -> flow.from.end()))
                    .orElseThrow();
            chain.add(latest);
            flows = into(latest.from.task());
        }
        return chain;
    }

    private static Bar later(@Nullable Bar best, Bar bar) {
        return best == null || bar.end() >= best.end() ? bar : best;
    }
}
