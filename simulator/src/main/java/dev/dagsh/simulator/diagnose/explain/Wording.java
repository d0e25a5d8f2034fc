package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.diagnose.explain.History.Node;
import dev.dagsh.simulator.run.replay.StepLine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Puts the steps of an explanation in words, each with the cells at which it meets the others. */
final class Wording {
    private final Model model;
    private final History history;
    private final List<Node> kept;
    private final List<Node> marked;
    private final List<MissedWrite> races;
    private final int clue;

    Wording(Model model, History history, List<Node> kept, Leads leads, int clue) {
        this.model = model;
        this.history = history;
        this.kept = kept;
        marked = leads.marked();
        races = leads.races();
        this.clue = clue;
    }

    Cause cause(Node node) {
        StepLine line = line(node, address -> ties(node, address));
        if (line.events().isEmpty() && line.writes().isEmpty() && node.step.hasEffect()) {
            line = line(node, address -> node.changes(address) || ties(node, address));
        } else if (line.details().isEmpty() || (node.next() == null && !node.step.hasEffect())) {
            line = StepLine.of(model, node.step);
        }
        List<Cause.Stale> stale = new ArrayList<>();
        for (int address : node.cells()) {
            Node change = staleAfter(node, address);
            if (change != null && kept.contains(change)) {
                line(node, cell -> cell == address)
                        .reads()
                        .forEach(read -> stale.add(new Cause.Stale(read, change.step.number())));
            }
        }
        return new Cause(line, stale, line(node, node.unwritten::contains).reads());
    }

    /** Most last looks at a cell are harmless, so only one that a lead came from counts as stale. */
    private @Nullable Node staleAfter(Node node, int address) {
        for (MissedWrite race : races) {
            if (race.kind() == MissedWrite.Kind.MISSED && race.node().equals(node) && race.address() == address) {
                return race.write();
            }
        }
        return history.overtaker(node, address);
    }

    private boolean ties(Node node, int address) {
        return address == clue
                || node.unwritten.contains(address)
                || (marked.contains(node) && isRacedFor(address))
                || node.step.reads().stream().anyMatch(read -> read.address() == address && read.missed() != null)
                || kept.stream().anyMatch(reader -> history.missedStores(reader).contains(node))
                || kept.stream()
                        .filter(other -> other.touches(address))
                        .anyMatch(other -> meets(node, other, address) || meets(other, node, address));
    }

    /** Of a single marked step, that is every cell. */
    private boolean isRacedFor(int address) {
        return marked.stream().allMatch(node -> node.touches(address))
                && (marked.size() == 1 || marked.stream().anyMatch(node -> node.changes(address)));
    }

    private boolean meets(Node node, Node write, int address) {
        return write.equals(history.source(node, address)) || write.equals(staleAfter(node, address));
    }

    private StepLine line(Node node, IntPredicate cells) {
        return StepLine.of(model, node.step.on(cells));
    }
}
