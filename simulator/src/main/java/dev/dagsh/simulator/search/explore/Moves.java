package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Choice;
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
import java.util.stream.IntStream;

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
    private final long[] localsBefore;
    /** The actor that has changed each local. */
    private final int[] owners;

    private final Map<LongList, Position> positions = new HashMap<>();

    Moves(Model model, Stage stage, Path path, Budget budget) {
        this.model = model;
        this.stage = stage;
        this.budget = budget;
        cells = path.cells;
        memory = model.memory();
        locals = memory.layout().locals();
        localsBefore = new long[locals.length];
        owners = new int[locals.length];
        Arrays.fill(owners, NOBODY);
    }

    /** Each outcome of the step from there, at the end of the path. */
    List<Move> from(Position position) {
        Move first = from(position, 0);
        if (first.alternatives == 1) {
            return List.of(first);
        }
        return IntStream.range(0, first.alternatives)
                .mapToObj(alternative -> from(position, alternative))
                .toList();
    }

    private Move from(Position position, int alternative) {
        Move known = position.moves(alternative).find(cells);
        return known == null ? learn(position, alternative) : known;
    }

    private Move learn(Position from, int alternative) {
        budget.checkIn();
        stage.set(List.of(from));
        Arrays.setAll(localsBefore, local -> memory.peek(locals[local]));
        Uses uses = new Uses();
        Probe other = memory.probe();
        memory.setProbe(other == null ? uses : uses.and(other));
        FaultKind fault;
        try {
            fault = stage.step(Choice.of(from.actor, alternative));
        } finally {
            memory.setProbe(other);
        }
        claimChangedLocals(from.actor);
        Position to = fault == null ? positionOf(from.actor) : from;
        int[] reads = uses.addresses.toIntArray();
        boolean sleeps = !memory.sleep().awake().contains(from.actor);
        Move move = new Move(from, to, memory.alternatives(), reads, new Changes(reads, cells, memory), sleeps, fault);
        int nodes = from.moves(alternative).add(reads, cells, move);
        if (nodes < 0) {
            throw Stage.notDeterministic("had " + model.actors().get(from.actor).name() + " use other cells");
        }
        budget.take(BYTES_PER_MOVE + 24L * reads.length + (long) nodes * Memo.BYTES_PER_NODE);
        return move;
    }

    /** Where the actor stands in the model now. */
    Position positionOf(int actor) {
        LongList values = new LongArrayList();
        for (int local = 0; local < locals.length; local++) {
            int address = locals[local];
            if (owners[local] == actor && memory.peek(address) != cells[address]) {
                values.add(address);
                values.add(memory.peek(address));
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

    private void claimChangedLocals(int actor) {
        for (int local = 0; local < locals.length; local++) {
            if (owners[local] != actor && memory.peek(locals[local]) != localsBefore[local]) {
                if (owners[local] != NOBODY) {
                    String name = memory.layout().nameOf(locals[local]);
                    throw new IllegalStateException("two actors write the local " + name);
                }
                owners[local] = actor;
            }
        }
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
