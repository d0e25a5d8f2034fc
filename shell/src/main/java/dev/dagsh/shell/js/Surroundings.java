package dev.dagsh.shell.js;

import dev.dagsh.simulator.run.strategy.Dice;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What a script can read without calling a command: chance, the clocks and its folder. A dump keeps what it saw. */
final class Surroundings {
    private final Journal journal;
    private final Dice dice = new Dice();
    private final long startNanos = System.nanoTime();
    private @Nullable Long seed;
    private int seededAtCall;

    Surroundings(Journal journal) {
        this.journal = journal;
    }

    /** The stream starts afresh after each call, so one seed gives all of it, whatever was drawn during the calls. */
    double random() {
        if (seed == null) {
            seed = Long.valueOf(journal.see(
                    "seed", () -> Long.toString(ThreadLocalRandom.current().nextLong())));
        }
        if (seededAtCall != journal.currentCall()) {
            seededAtCall = journal.currentCall();
            dice.reseed(seed + seededAtCall);
        }
        return (dice.nextLong() >>> 11) * 0x1p-53;
    }

    /** As {@code Date.now}. */
    double dateMillis() {
        return clock((double) System.currentTimeMillis());
    }

    /** As {@code performance.now}. */
    double elapsedMillis() {
        return clock((System.nanoTime() - startNanos) / 1e6);
    }

    String workingFolder() {
        return journal.see("cwd", () -> Path.of("").toAbsolutePath().toString());
    }

    private double clock(double millis) {
        return Double.parseDouble(journal.see("clock " + journal.currentCall(), () -> Double.toString(millis)));
    }
}
