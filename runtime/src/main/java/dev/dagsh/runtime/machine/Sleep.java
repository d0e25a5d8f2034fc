package dev.dagsh.runtime.machine;

import java.util.Arrays;
import java.util.List;

/**
 * Who can step. An actor that waits does not spin: it sleeps until a cell that it read changes. So "nobody can step
 * and work remains" is an exact deadlock, not a timeout.
 *
 * <p>Each cell has one word of watchers: a bit for each of the first 48 actors, and above those the number of one
 * later actor, or a mark for "several". A watch lasts until its cell changes, so an actor may wake for a cell that it
 * no longer cares about. It then polls once and sleeps again.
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
    private int current;
    private boolean hadChoice;

    Sleep() {}

    void open(int cells, List<? extends Actor> actors) {
        watchers = new long[cells];
        alive = new ActorSet(actors.size());
        awake = new ActorSet(actors.size());
        stirred = new ActorSet(actors.size());
        essential = new ActorSet(actors.size());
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
        if (current < WITH_OWN_BIT) {
            watchers[address] |= 1L << current;
            return;
        }
        long word = watchers[address];
        long other = word >>> WITH_OWN_BIT;
        long mark = other == 0 || other == current ? current : SEVERAL;
        watchers[address] = (word & OWN_BITS) | (mark << WITH_OWN_BIT);
    }

    void changed(int address) {
        stirred.add(current);
        long word = watchers[address];
        watchers[address] = 0;
        wake(0, word & OWN_BITS);
        int other = (int) (word >>> WITH_OWN_BIT);
        if (other == SEVERAL) {
            for (int i = 0; i < awake.words(); i++) {
                wake(i, i == 0 ? ~OWN_BITS : -1L);
            }
        } else if (other != 0) {
            wake(other >>> 6, 1L << other);
        }
    }

    private void wake(int word, long actors) {
        stirred.setWord(word, stirred.word(word) | actors);
        awake.setWord(word, awake.word(word) | (actors & alive.word(word)));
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
        System.arraycopy(saved, 0, watchers, 0, watchers.length);
        for (int word = 0, at = watchers.length; word < awake.words(); word++) {
            alive.setWord(word, saved[at++]);
            awake.setWord(word, saved[at++]);
            stirred.setWord(word, saved[at++]);
        }
    }
}
