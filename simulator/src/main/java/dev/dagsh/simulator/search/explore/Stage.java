package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts the real model in the state that the search has come to, so that it can take a step there or be judged. It
 * writes the cells if it can, and else runs the model there.
 */
final class Stage {
    private final Model model;
    private final Memory memory;
    private final int start;
    private final Path path;
    /** The steps since the last reset, of a model that has to be run. */
    private final IntList taken = new IntArrayList();

    Stage(Model model, int start, Path path) {
        this.model = model;
        this.start = start;
        this.path = path;
        memory = model.memory();
    }

    /** Gives the shared cells the values that they have at the end of the path, and puts those actors there. */
    void set(List<Position> positions) {
        if (model.canSnapshot()) {
            memory.setCells(path.cells);
            for (Position position : positions) {
                position.forEachLocal(memory::poke);
            }
        } else {
            runThrough(Route.along(path, positions));
            requireAsBefore(positions);
        }
    }

    private void requireAsBefore(List<Position> positions) {
        long[] expected = path.cells.clone();
        for (int address : memory.layout().locals()) {
            expected[address] = memory.peek(address);
        }
        for (Position position : positions) {
            position.forEachLocal((address, value) -> expected[address] = value);
        }
        int address = Arrays.mismatch(expected, memory.copyCells());
        if (address >= 0) {
            throw notDeterministic("left another value in " + memory.layout().nameOf(address));
        }
    }

    private void runThrough(IntList schedule) {
        if (taken.size() > schedule.size() || !taken.equals(schedule.subList(0, taken.size()))) {
            model.reset(start);
            taken.clear();
        }
        while (taken.size() < schedule.size()) {
            int choice = schedule.getInt(taken.size());
            int actor = Choice.actor(choice);
            if (memory.sleep().hasLeft(actor) || step(choice) != null) {
                throw notDeterministic("took " + model.actors().get(actor).name() + " to another end");
            }
        }
    }

    /** Takes a step, whether or not a run would have the actor asleep. */
    @Nullable
    FaultKind step(int choice) {
        int actor = Choice.actor(choice);
        if (!model.canSnapshot()) {
            taken.add(choice);
        }
        memory.alternatives().fix(Choice.alternative(choice));
        memory.sleep().enterAfresh(actor);
        try {
            model.actors().get(actor).step();
            return null;
        } catch (Fault fault) {
            return fault.kind();
        }
    }

    /** For a path that ends the run, with the actors at those positions. */
    @Nullable
    FaultKind judge(List<Position> positions) {
        if (!model.judgesEnds()) {
            return null;
        }
        set(positions);
        try {
            model.judge();
            return null;
        } catch (Fault fault) {
            return fault.kind();
        }
    }

    /** For after something else has run the model. */
    void reset() {
        model.reset(start);
        taken.clear();
    }

    static BadInputException notDeterministic(String how) {
        return new BadInputException("the model is not deterministic: the same steps, taken again, " + how
                + "; an actor may depend only on the cells that it reads");
    }
}
