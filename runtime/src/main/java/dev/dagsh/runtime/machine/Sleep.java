package dev.dagsh.runtime.machine;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Who can step. An actor that waits does not spin: it sleeps until a cell that it read changes. So "nobody can step
 * and work remains" is an exact deadlock, not a timeout.
 *
 * <p>Each cell has one word of watchers: a bit for each of the first 48 actors, and above those the number of one
 * later actor, or a mark for "several". A watch lasts until its cell changes, so an actor may wake for a cell that it
 * no longer cares about. It then polls once and sleeps again.
 *
 * <p>Those numbers count from the first actor of the cell's rank. Another rank may change a cell, but never waits for it.
 */
public final class Sleep {
    private static final int WITH_OWN_BIT = 48;
    private static final long OWN_BITS = (1L << WITH_OWN_BIT) - 1;
    private static final int SEVERAL = 0xFFFF;

    private long[] watchers = new long[0];
    private ActorSet alive = new ActorSet(0);
    private ActorSet awake = new ActorSet(0);
    private ActorSet stirred = new ActorSet(0);
    private ActorSet essential = new ActorSet(0);
    private ActorSet givingWay = new ActorSet(0);
    private ActorSet willing = new ActorSet(0);
    private boolean anyGivesWay;
    private int current;
    private boolean hadChoice;

    /** The current actor's bit in a word of watchers, or 0 if it has none. */
    private long ownBit = 1;

    /** Each rank's first actor, and last of all the number of actors. */
    private int[] firstActors = {0, 0};

    /** The same for cells. */
    private int[] firstCells = {0};

    // The actors and cells of the rank that steps.
    private int firstActor;
    private int endOfActors;
    private int firstCell;
    private int endOfCells;

    Sleep() {}

    /** For each rank after the first. */
    void beginRank(int address) {
        firstCells = append(firstCells, address);
    }

    private static int[] append(int[] values, int last) {
        return IntStream.concat(Arrays.stream(values), IntStream.of(last)).toArray();
    }

    private static int rankOf(int number, int[] firsts) {
        int found = Arrays.binarySearch(firsts, number);
        return found >= 0 ? found : -found - 2;
    }

    void open(int cells, List<? extends Actor> actors) {
        watchers = new long[cells];
        firstCells = append(firstCells, cells);
        firstActors = Actor.firstOfEachRank(actors);
        alive = new ActorSet(actors.size());
        awake = new ActorSet(actors.size());
        stirred = new ActorSet(actors.size());
        essential = new ActorSet(actors.size());
        givingWay = new ActorSet(actors.size());
        willing = new ActorSet(actors.size());
        for (int actor = 0; actor < actors.size(); actor++) {
            alive.add(actor);
            awake.add(actor);
            if (actors.get(actor).role().mustLeave()) {
                essential.add(actor);
            }
        }
    }

    /** The actors that can step now. The set is live, and must not be changed. */
    public ActorSet awake() {
        return awake;
    }

    /** The actors that a strategy may pick: those that are awake, but for any that give way to the rest. */
    public ActorSet willing() {
        if (anyGivesWay) {
            willing.assign(awake, givingWay);
            if (!willing.isEmpty()) {
                return willing;
            }
            stopGivingWay();
        }
        return awake;
    }

    /**
     * The current actor spins, so strategies pass it over until a cell that it read changes, or nobody else can step.
     * It stays awake: this is no part of the state, and a schedule that is followed ignores it.
     */
    public void giveWay() {
        givingWay.add(current);
        anyGivesWay = true;
    }

    private void stopGivingWay() {
        givingWay.clear();
        anyGivesWay = false;
    }

    public boolean hasLeft(int actor) {
        return !alive.contains(actor);
    }

    /** Whether every actor that must leave has left. */
    public boolean allHaveLeft() {
        return !alive.intersects(essential);
    }

    /** Names the actor whose step follows. */
    public void enter(int actor) {
        current = actor;
        hadChoice = false;
        if (actor < firstActor || actor >= endOfActors) {
            enterRankOf(actor);
        }
        ownBit = actor - firstActor < WITH_OWN_BIT ? 1L << (actor - firstActor) : 0;
    }

    private void enterRankOf(int actor) {
        int rank = rankOf(actor, firstActors);
        firstActor = firstActors[rank];
        endOfActors = firstActors[rank + 1];
        firstCell = firstCells[rank];
        endOfCells = firstCells[rank + 1];
    }

    /** Enters the actor as awake, with a pass that has met no change: for a search, which keeps no watches. */
    public void enterAfresh(int actor) {
        enter(actor);
        alive.add(actor);
        awake.add(actor);
        stirred.remove(actor);
    }

    /** The current actor read all that it waits for in this step, and cannot go on. */
    public void block() {
        if (!hadChoice) {
            awake.remove(current);
        }
    }

    /** The current step has several outcomes, so neither it nor its pass shows that the actor cannot go on. */
    void keepAwake() {
        hadChoice = true;
        stirred.add(current);
    }

    /** Wakes an actor that has not left, or puts it to sleep: for a model that knows, with no poll, who can step. */
    public void setAwake(int actor, boolean canStep) {
        if (canStep) {
            awake.add(actor);
        } else {
            awake.remove(actor);
        }
    }

    /** The current actor starts a polling pass of several steps. */
    public void beginPass() {
        stirred.remove(current);
    }

    /** It sleeps, unless the pass changed something or a cell that it read has changed since. */
    public void endPass() {
        if (!stirred.contains(current)) {
            block();
        }
    }

    /** The current actor has no more steps. */
    public void leave() {
        alive.remove(current);
        awake.remove(current);
    }

    void watch(int address) {
        if (ownBit != 0) {
            watchers[address] |= ownBit;
        } else {
            watchByNumber(address, current - firstActor);
        }
    }

    private void watchByNumber(int address, int watcher) {
        long word = watchers[address];
        long other = word >>> WITH_OWN_BIT;
        long mark = other == 0 || other == watcher ? watcher : SEVERAL;
        watchers[address] = (word & OWN_BITS) | (mark << WITH_OWN_BIT);
    }

    /** Wakes whoever has read the cell. */
    public void changed(int address) {
        stirred.add(current);
        long word = watchers[address];
        if (word == 0) {
            return;
        }
        watchers[address] = 0;
        if (address >= firstCell && address < endOfCells) {
            wakeWatchers(word, firstActor, endOfActors);
        } else {
            int rank = rankOf(address, firstCells);
            wakeWatchers(word, firstActors[rank], firstActors[rank + 1]);
        }
    }

    private void wakeWatchers(long word, int first, int end) {
        wakeFrom(first, word & OWN_BITS);
        int other = (int) (word >>> WITH_OWN_BIT);
        if (other == SEVERAL) {
            for (int from = first + WITH_OWN_BIT; from < end; from += Long.SIZE) {
                wakeFrom(from, end - from < Long.SIZE ? (1L << (end - from)) - 1 : -1L);
            }
        } else if (other != 0) {
            wakeFrom(first + other, 1);
        }
    }

    /** Bit 0 stands for the actor {@code first}, so the bits may straddle two words of a set. */
    private void wakeFrom(int first, long actors) {
        wake(first >>> 6, actors << first);
        long rest = actors >>> 1 >>> ~first;
        if (rest != 0) {
            wake((first >>> 6) + 1, rest);
        }
    }

    private void wake(int word, long actors) {
        stirred.setWord(word, stirred.word(word) | actors);
        awake.setWord(word, awake.word(word) | (actors & alive.word(word)));
        if (anyGivesWay) {
            givingWay.setWord(word, givingWay.word(word) & ~actors);
        }
    }

    /** The watchers, and after them the words of the three sets that change. */
    long[] save() {
        long[] saved = Arrays.copyOf(watchers, watchers.length + 3 * awake.words());
        for (int word = 0, at = watchers.length; word < awake.words(); word++) {
            saved[at++] = alive.word(word);
            saved[at++] = awake.word(word);
            saved[at++] = stirred.word(word);
        }
        return saved;
    }

    void restore(long[] saved) {
        stopGivingWay();
        System.arraycopy(saved, 0, watchers, 0, watchers.length);
        for (int word = 0, at = watchers.length; word < awake.words(); word++) {
            alive.setWord(word, saved[at++]);
            awake.setWord(word, saved[at++]);
            stirred.setWord(word, saved[at++]);
        }
    }
}
