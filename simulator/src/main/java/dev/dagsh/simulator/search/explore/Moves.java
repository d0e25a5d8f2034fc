package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Probe;
import dev.dagsh.simulator.run.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each actor does next, for one thread. A step depends only on the actor's locals and the cells that it uses, so
 * the model takes each such step once, under a probe, and the search repeats it from memory.
 */
final class Moves {
    private static final int BYTES_PER_MOVE = 240;

    final Atlas atlas;
    final Run run;
    /** The shared cells of the state that this thread has come to. Locals keep the values that they started with. */
    final long[] cells;

    private final Model model;
    private final Memory memory;
    private final Uses step;
    private final Uses outcomes;

    Moves(Atlas atlas, Run run) {
        this.atlas = atlas;
        this.run = run;
        model = run.model();
        memory = model.memory();
        model.reset(atlas.start);
        cells = atlas.cells.clone();
        step = new Uses(cells.length);
        outcomes = new Uses(cells.length);
    }

    /** Goes back to the start of the run. */
    void rewind() {
        System.arraycopy(atlas.cells, 0, cells, 0, cells.length);
    }

    /** Each outcome of the step from there. */
    Move[] from(Position position) {
        Move[] known = position.moves.find(cells);
        return known == null ? learn(position) : known;
    }

    private Move[] learn(Position from) {
        atlas.budget.checkIn();
        Move first = take(from, 0);
        Move[] moves = new Move[memory.alternatives().count()];
        long bytes = 0;
        outcomes.begin();
        for (int alternative = 0; alternative < moves.length; alternative++) {
            Move move = alternative == 0 ? first : take(from, alternative);
            moves[alternative] = move;
            outcomes.addAll(move.reads);
            bytes += BYTES_PER_MOVE + 4L * move.reads.length + 20L * move.changes.addresses.length;
        }
        if (!atlas.cache.add(from.moves, outcomes.addresses(), cells, moves, bytes)) {
            throw new BadInputException("the model is not deterministic: the same steps, taken again, had "
                    + model.actors().get(from.actor).name()
                    + " use other cells; an actor may depend only on the cells that it reads");
        }
        return moves;
    }

    /** Takes a step, whether or not a run would have the actor asleep. */
    private Move take(Position from, int alternative) {
        memory.setCells(cells);
        from.writeTo(memory);
        memory.alternatives().fix(alternative);
        memory.sleep().enterAfresh(from.actor);
        step.begin();
        Probe other = memory.probe();
        memory.setProbe(other == null ? step : step.and(other));
        FaultKind fault = null;
        try {
            model.actors().get(from.actor).step();
        } catch (Fault thrown) {
            fault = thrown.kind();
        } finally {
            memory.setProbe(other);
        }
        Position to = fault == null ? atlas.positionOf(from.actor, memory) : from;
        boolean sleeps = !memory.sleep().awake().contains(from.actor);
        return new Move(from, to, alternative, step, new Changes(step.addresses(), cells, memory), sleeps, fault);
    }

    /** For a state that ends the run, with the actors at those positions. */
    @Nullable
    FaultKind judge(List<Position> positions) {
        if (!model.judgesEnds()) {
            return null;
        }
        memory.setCells(cells);
        positions.forEach(position -> position.writeTo(memory));
        try {
            model.judge();
            return null;
        } catch (Fault fault) {
            return fault.kind();
        }
    }
}
