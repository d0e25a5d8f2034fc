package dev.dagsh.simulator.explore;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Probe;
import dev.dagsh.runtime.machine.Sleep;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What each actor does next. A step depends only on the actor's locals and the cells that it uses, so the model takes
 * each such step once, under a probe, and the search repeats it from memory.
 */
final class Moves {
    private static final int NOBODY = -1;
    private static final int BYTES_PER_MOVE = 200;
    private static final int BYTES_PER_POSITION = 200;

    private final Model model;
    private final Memory memory;
    private final Stage stage;
    private final long[] cells;
    private final Budget budget;
    private final int[] locals;
    /** The actor that has changed each of those. */
    private final int[] owners;

    private final Map<LongList, Position> positions = new HashMap<>();

    Moves(Model model, Stage stage, Path path, Budget budget) {
        this.model = model;
        this.stage = stage;
        this.budget = budget;
        cells = path.cells;
        memory = model.memory();
        locals = memory.layout().locals();
        owners = new int[locals.length];
        Arrays.fill(owners, NOBODY);
    }

    /** For a model that has just been reset. */
    Position start(int actor) {
        return position(actor, cells, cells);
    }

    /** The step from there, at the end of the path. */
    Move from(Position position) {
        Move known = position.moves.find(cells);
        return known == null ? learn(position) : known;
    }

    private Move learn(Position from) {
        budget.checkIn();
        stage.set(List.of(from));
        long[] before = memory.copyCells();
        Uses uses = new Uses();
        Probe other = memory.probe();
        memory.setProbe(other == null ? uses : uses.and(other));
        FaultKind fault;
        try {
            fault = stage.step(from.actor);
        } finally {
            memory.setProbe(other);
        }
        long[] after = memory.copyCells();
        Position to = fault == null ? position(from.actor, before, after) : from;
        int[] reads = uses.addresses.toIntArray();
        boolean sleeps = !memory.sleep().awake().contains(from.actor);
        Move move = new Move(from, to, reads, new Changes(reads, before, after), sleeps, fault);
        int nodes = from.moves.add(reads, cells, move);
        if (nodes < 0) {
            throw Stage.notDeterministic("had " + model.actors().get(from.actor).name() + " use other cells");
        }
        budget.take(BYTES_PER_MOVE + 24L * reads.length + (long) nodes * Memo.BYTES_PER_NODE);
        return move;
    }

    /** Where the actor stands after a step that made that difference. */
    private Position position(int actor, long[] before, long[] after) {
        LongList values = new LongArrayList();
        for (int i = 0; i < locals.length; i++) {
            int address = locals[i];
            if (before[address] != after[address]) {
                claim(i, actor);
            }
            if (owners[i] == actor && after[address] != cells[address]) {
                values.add(address);
                values.add(after[address]);
            }
        }
        Sleep sleep = memory.sleep();
        LongList key = new LongArrayList(values);
        key.add(sleep.hasLeft(actor) ? ~actor : actor);
        Position position = positions.get(key);
        if (position == null) {
            budget.take(BYTES_PER_POSITION + 24L * values.size());
            position = new Position(positions.size(), actor, sleep.hasLeft(actor), values);
            positions.put(key, position);
        }
        return position;
    }

    private void claim(int local, int actor) {
        if (owners[local] != NOBODY && owners[local] != actor) {
            throw new IllegalStateException(
                    "two actors write the local " + memory.layout().nameOf(locals[local]));
        }
        owners[local] = actor;
    }

    private static final class Uses implements Probe {
        final IntLinkedOpenHashSet addresses = new IntLinkedOpenHashSet();

        @Override
        public void read(int address) {
            addresses.add(address);
        }

        @Override
        public void write(int address, long before, long after) {
            addresses.add(address);
        }

        @Override
        public void touch(int address) {
            addresses.add(address);
        }
    }
}
