package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Event;
import java.util.List;

/**
 * One step that was taken, with all that it touched but its actor's own locals.
 *
 * @param number counted from 1
 * @param task the task that it is about, or -1
 * @param alternative which of its outcomes it had, from 0
 * @param alternatives how many it could have had
 */
public record Step(
        long number,
        int actor,
        String name,
        int task,
        int alternative,
        int alternatives,
        List<Read> reads,
        List<Write> writes,
        List<Emitted> events) {

    /** The value that a cell had. */
    public record Read(int address, long value) {}

    /** A store, perhaps of the value that was there already. */
    public record Write(int address, long before, long after) {
        public boolean changes() {
            return before != after;
        }
    }

    /** An event with its values. */
    public record Emitted(Event event, int task, int other, long value) {}

    /** Whether anything came of it. A poll that found nothing to do has no effect. */
    public boolean hasEffect() {
        for (Write write : writes) {
            if (write.changes()) {
                return true;
            }
        }
        return !events.isEmpty() || alternatives > 1;
    }

    /** The {@link Choice} that takes it again. */
    public int choice() {
        return Choice.of(actor, alternative);
    }

    /** Its task, or else that of its first event, or else -1. */
    public int about() {
        return task >= 0 || events.isEmpty() ? task : events.get(0).task;
    }

    /** Whether it, or one of its events, is about that task. */
    public boolean concerns(int someTask) {
        return task == someTask
                || events.stream()
                        .anyMatch(emitted -> emitted.task == someTask
                                || (emitted.event.namesOtherTask() && emitted.other == someTask));
    }
}
