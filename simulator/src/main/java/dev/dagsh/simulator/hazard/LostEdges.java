package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Finds the promised edges that map edits have removed, and that no other path makes up for. */
final class LostEdges implements Ancestry.Visitor {
    private final List<Edge> promised;
    private final Ancestry ancestry;
    private final List<Edge> found = new ArrayList<>();
    private int next;

    LostEdges(Plan plan, Ancestry ancestry) {
        this.promised = plan.promisedEdges();
        this.ancestry = ancestry;
    }

    @Override
    public void visit(int task, RoaringBitmap ancestors) {
        for (; next < promised.size() && promised.get(next).consumer() == task; next++) {
            Edge edge = promised.get(next);
            if (edge.producer() >= 0 && !ancestors.contains(ancestry.label(edge.producer()))) {
                found.add(edge);
            }
        }
    }

    /** By consumer. */
    List<Edge> found() {
        return Collections.unmodifiableList(found);
    }
}
