package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What all threads know of a model from one starting state: where its actors can stand, and how they step there. */
final class Atlas {
    private static final int NOBODY = -1;
    private static final int BYTES_PER_POSITION = 240;

    final int start;
    /** The cells as the run begins. */
    final long[] cells;
    /** Where each actor begins. */
    final List<Position> starts = new ArrayList<>();

    final Actor.Role[] roles;
    final Budget budget;
    final Memo.Cache cache;

    private final int[] locals;
    /** The actor that has changed each local. */
    private final int[] owners;

    private final Map<LongList, Position> positions = new ConcurrentHashMap<>();

    /** Takes the place of any earlier atlas in the budget. */
    Atlas(Model model, int start, Budget budget) {
        this.start = start;
        this.budget = budget;
        budget.dropAll();
        cache = new Memo.Cache(budget.cacheBytes);
        model.reset(start);
        cells = model.memory().copyCells();
        roles = model.actors().stream().map(Actor::role).toArray(Actor.Role[]::new);
        locals = model.memory().layout().locals();
        owners = new int[locals.length];
        Arrays.fill(owners, NOBODY);
        for (int actor = 0; actor < roles.length; actor++) {
            starts.add(positionOf(actor, model.memory()));
        }
    }

    int actors() {
        return roles.length;
    }

    /** Whether the run cannot end while an actor stands there. */
    boolean holdsUpEnd(Position position) {
        return !position.hasLeft && roles[position.actor].mustLeave();
    }

    /** Where the actor stands in a memory in which every other is at its start. */
    Position positionOf(int actor, Memory memory) {
        LongArrayList key = new LongArrayList();
        for (int local = 0; local < locals.length; local++) {
            long value = memory.peek(locals[local]);
            if (value != cells[locals[local]]) {
                claim(local, actor, memory);
                key.add(locals[local]);
                key.add(value);
            }
        }
        boolean hasLeft = memory.sleep().hasLeft(actor);
        key.add(hasLeft ? ~actor : actor);
        Position known = positions.get(key);
        return known == null ? add(key, actor, hasLeft) : known;
    }

    private synchronized Position add(LongArrayList key, int actor, boolean hasLeft) {
        Position position = positions.get(key);
        if (position == null) {
            budget.takeForAtlas(BYTES_PER_POSITION + 24L * key.size());
            position = new Position(positions.size(), actor, hasLeft, Arrays.copyOf(key.elements(), key.size() - 1));
            positions.put(key, position);
        }
        return position;
    }

    private void claim(int local, int actor, Memory memory) {
        if (owners[local] != actor) {
            synchronized (this) {
                if (owners[local] != NOBODY && owners[local] != actor) {
                    throw new IllegalStateException(
                            "two actors write the local " + memory.layout().nameOf(locals[local]));
                }
                owners[local] = actor;
            }
        }
    }
}
