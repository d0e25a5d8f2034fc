package dev.dagsh.simulator.run;

import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.strategy.Strategy;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;

/**
 * Orders a timed run: each actor has a time of its own, and the earliest steps next. A step takes a nanosecond, which
 * only keeps steps in order; {@link Prices} says what takes longer. Closing it detaches it from the model.
 */
public final class Clock implements Strategy, AutoCloseable {
    private static final int NOBODY = -1;

    private final Prices prices;
    private final long[] readyAt;

    /** The actors that are awake, but for the current one, which often takes many steps in a row. */
    private final IntHeapPriorityQueue waiting;

    private final ActorSet wasAwake;
    private final ActorSet woken;
    private int current = NOBODY;
    private long now;

    public Clock(Model model) {
        this(model, model instanceof Prices.Source source ? source.newPrices() : Prices.FREE);
    }

    public Clock(Model model, Prices prices) {
        int actors = model.actors().size();
        this.prices = prices;
        readyAt = new long[actors];
        waiting = new IntHeapPriorityQueue(actors, this::compare);
        wasAwake = new ActorSet(actors);
        woken = new ActorSet(actors);
    }

    @Override
    public int next(ActorSet awake, long step) {
        if (current != NOBODY) {
            readyAt[current] = Prices.after(now, Math.max(1, prices.endStep()));
        }
        woken.assign(awake, wasAwake);
        wasAwake.assign(awake);
        for (int actor = woken.next(0); actor >= 0; actor = woken.next(actor + 1)) {
            readyAt[actor] = Math.max(readyAt[actor], prices.wakesAt(actor, now));
            waiting.enqueue(actor);
        }
        if (current == NOBODY || !awake.contains(current)) {
            current = waiting.dequeueInt();
        }
        settle();
        now = readyAt[current];
        prices.beginStep(current, now);
        return current;
    }

    /** Makes the earliest actor the current one. An actor's time may have been put off while it waited its turn. */
    private void settle() {
        while (true) {
            readyAt[current] = Math.max(readyAt[current], prices.notBefore(current));
            if (waiting.isEmpty() || compare(current, waiting.firstInt()) < 0) {
                return;
            }
            waiting.enqueue(current);
            current = waiting.dequeueInt();
        }
    }

    private int compare(int one, int other) {
        int byTime = Long.compare(readyAt[one], readyAt[other]);
        return byTime != 0 ? byTime : Integer.compare(one, other);
    }

    /** The time of the step that is being taken, or was taken last. */
    public long nowNanos() {
        return now;
    }

    /** For how long the step that was taken last keeps a thread of the runtime from other work. */
    public long occupancyNanos() {
        return prices.occupancyNanos();
    }

    /** From the first block's start to the last one's end. */
    public double makespanUs() {
        return prices.spanNanos() / 1000.0;
    }

    @Override
    public void close() {
        prices.close();
    }
}
