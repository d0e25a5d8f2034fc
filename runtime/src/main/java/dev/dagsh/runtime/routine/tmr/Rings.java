package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.capacity.Demand;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.Scopes;
import dev.dagsh.runtime.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The four rings, and each task's place in them. */
final class Rings {
    static final int COUNT = Settings.RINGS;

    /** One cell, with a bit for each ring whose lock a consumer of a task missed. */
    final Cells pendingAdvance;

    private final RunContext run;
    private final Scopes scopes;
    private final Ring[] rings = new Ring[COUNT];
    private final int[] ids;
    private final long[] bytes;

    Rings(RunContext run, Scopes scopes) {
        this.run = run;
        this.scopes = scopes;
        ids = new int[run.tasks()];
        bytes = IntStream.range(0, run.tasks())
                .mapToObj(run::task)
                .mapToLong(Demand::heapBytes)
                .toArray();
        for (int ring = 0; ring < COUNT; ring++) {
            int index = ring;
            int[] tasks = IntStream.range(0, run.tasks())
                    .filter(task -> scopes.ring(task) == index)
                    .toArray();
            for (int id = 0; id < tasks.length; id++) {
                ids[tasks[id]] = id;
            }
            rings[ring] = new Ring(run, ring, tasks, Arrays.stream(tasks).anyMatch(task -> bytes[task] > 0));
        }
        pendingAdvance = run.layout().cells("rings-to-advance", 1, index -> "all", Format.BITS);
    }

    Ring get(int index) {
        return rings[index];
    }

    Ring of(int task) {
        return rings[scopes.ring(task)];
    }

    int id(int task) {
        return ids[task];
    }

    int slot(int task) {
        return ids[task] % of(task).window;
    }

    long bytes(int task) {
        return bytes[task];
    }

    /** For display. */
    boolean isBehindTail(int task) {
        return ids[task] < of(task).tail.peek();
    }

    Table describe() {
        List<List<String>> rows = new ArrayList<>();
        for (Ring ring : rings) {
            if (ring.head.isSet()) {
                rows.add(List.of(
                        Integer.toString(ring.index),
                        (ring.head.get() - ring.tail.peek()) + " of " + (ring.window - 1),
                        ring.oldest() < 0 ? "none" : run.name(ring.oldest()),
                        Quantities.size(ring.heapTail(ring.tail.peek())),
                        Quantities.size(ring.heapTop.getLong()),
                        ring.lock.peek() == 0 ? "free" : "held"));
            }
        }
        return new Table("rings", List.of("ring", "live", "oldest", "heap tail", "heap top", "lock"), rows);
    }
}
