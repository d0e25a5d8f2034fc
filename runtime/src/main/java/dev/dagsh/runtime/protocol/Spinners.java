package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Sleep;
import java.util.BitSet;

/**
 * Deals with actors that poll in a loop of their own. Code may count its turns, so no two turns are the same state, and
 * such a loop cannot be taken for a wait. But a strategy that favours the poller would starve the actor that it polls
 * for, so it gives way: it sleeps until a cell that it read changes, or until nobody else can step.
 */
final class Spinners {
    private static final int GIVES_WAY_FROM = 64;
    private static final int GIVES_WAY_EVERY = 8;
    /** Fewer than the quiet steps that a search follows, so that the user is told of the line. */
    private static final int MOST_IDLE_STEPS = 900;

    private final Sleep sleep;
    private final BitSet givingWay = new BitSet();

    Spinners(Sleep sleep) {
        this.sleep = sleep;
    }

    void start() {
        givingWay.clear();
    }

    void beforeStep(int actor) {
        givingWay.clear(actor);
    }

    /** The actor has taken so many steps in a row that stored nothing, and goes on to {@code next}. */
    void idled(int actor, String name, int steps, Operation next) {
        if (steps == MOST_IDLE_STEPS) {
            throw new BadInputException(next.placed(name + " has taken " + steps + " steps in a row"
                    + " that changed no cell;"
                    + " a spin loop cannot be searched, or told from a hang, so wait with yield m.until(cell, test)"));
        }
        if (steps >= GIVES_WAY_FROM && steps % GIVES_WAY_EVERY == 0) {
            givingWay.set(actor);
            sleep.block();
        }
    }

    void wakeIfAlone() {
        if (!givingWay.isEmpty() && sleep.awake().isEmpty()) {
            givingWay.stream().forEach(actor -> sleep.setAwake(actor, true));
            givingWay.clear();
        }
    }
}
