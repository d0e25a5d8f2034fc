package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Lane;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Every core's registers and slots. Core {@code 3c} is the AIC of cluster {@code c}; its two AIVs follow. */
final class Cores {
    static final int LANES = 3;

    final int count;
    /** How many words a mask with a bit for each core takes. */
    final int maskWords;

    final Cells token;
    final Cells status;
    final Cells doorbell;
    /** The token that each gated core must be rung with. */
    final Cells doorbellTable;

    // Only a core's scheduler uses its slots, but for a drain's coordinator while that scheduler waits.
    final Cells running;
    final Cells pending;

    private final RunContext run;
    private final Events events;
    private final int[] actors;

    Cores(RunContext run) {
        Layout layout = run.layout();
        Format tokens = Token.format(run);
        this.run = run;
        events = run.events();
        count = LANES * run.settings().clusters();
        maskWords = (count + 63) / 64;
        actors = new int[count];
        token = layout.cells("token", count, Cores::name, tokens);
        status = layout.cells("status", count, Cores::name, Token.statusFormat(run));
        doorbell = layout.cells("doorbell", count, Cores::name, tokens);
        doorbellTable = layout.cells("doorbell-table", count, Cores::name, tokens);
        running = layout.cells("running", Region.Kind.PRIVATE, count, Cores::name, tokens);
        pending = layout.cells("pending", Region.Kind.PRIVATE, count, Cores::name, tokens);
    }

    static Lane lane(int core) {
        return Lane.values()[core % LANES];
    }

    static String name(long core) {
        long cluster = core / LANES;
        long lane = core % LANES;
        return lane == 0 ? "aic" + cluster : "aiv" + (2 * cluster + lane - 1);
    }

    /** A word of a mask of cores. Past the first word, the bits are not cores 0 to 63, so they are only counted. */
    Format maskFormat() {
        return bits -> {
            if (bits == 0) {
                return "none";
            }
            if (maskWords > 1 || Long.bitCount(bits) > 4) {
                return Long.bitCount(bits) + (Long.bitCount(bits) == 1 ? " core" : " cores");
            }
            return IntStream.range(0, Long.SIZE)
                    .filter(core -> (bits >>> core & 1) != 0)
                    .mapToObj(Cores::name)
                    .collect(Collectors.joining(","));
        };
    }

    Phrase mention(int core) {
        return run.mentionActor(actors[core]);
    }

    void setActor(int core, int actor) {
        actors[core] = actor;
    }

    /** Reports something that happened to a block on a core. */
    void emit(Event event, int core, long block) {
        events.emit(event, Token.task(block), actors[core], Token.block(block));
    }
}
