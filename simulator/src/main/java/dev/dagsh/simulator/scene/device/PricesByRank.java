package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.simulator.run.Prices;
import java.util.List;

/** Prices each step by its actor's rank. The span is that of the rank whose own is longest. */
final class PricesByRank implements Prices {
    private final List<Pricing> ranks;
    private final List<? extends Actor> actors;
    private Prices stepping;

    PricesByRank(List<Pricing> ranks, List<? extends Actor> actors) {
        this.ranks = ranks;
        this.actors = actors;
        stepping = ranks.get(0);
    }

    private Prices of(int actor) {
        return ranks.get(actors.get(actor).rank());
    }

    @Override
    public long wakesAt(int sleeper, long changedAt) {
        return of(sleeper).wakesAt(sleeper, changedAt);
    }

    @Override
    public long notBefore(int waiter) {
        return of(waiter).notBefore(waiter);
    }

    @Override
    public void beginStep(int actor, long time) {
        stepping = of(actor);
        stepping.beginStep(actor, time);
    }

    @Override
    public long endStep() {
        return stepping.endStep();
    }

    @Override
    public long occupancyNanos() {
        return stepping.occupancyNanos();
    }

    @Override
    public long spanNanos() {
        return ranks.stream().mapToLong(Prices::spanNanos).max().orElse(0);
    }

    @Override
    public void close() {
        ranks.forEach(Prices::close);
    }
}
