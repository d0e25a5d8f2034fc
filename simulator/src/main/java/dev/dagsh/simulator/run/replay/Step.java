package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Event;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One step that was taken, with all that it touched but its actor's own locals.
 *
 * @param number counted from 1
 * @param task the task that it is about, or -1
 * @param remark see {@link dev.dagsh.runtime.machine.Actor#remark}
 * @param alternative which of its outcomes it had, from 0
 * @param alternatives how many it could have had
 */
public record Step(
        long number,
        int actor,
        String name,
        int task,
        String remark,
        int alternative,
        int alternatives,
        List<Read> reads,
        List<Write> writes,
        List<Emitted> events) {

    /**
     * The value that it found in a cell.
     *
     * @param missed under weak memory, the store that had already replaced that value
     */
    public record Read(int address, long value, @Nullable Missed missed) {
        public Read(int address, long value) {
            this(address, value, null);
        }
    }

    /** A store of that value, which that step made. */
    public record Missed(long value, long step) {}

    /**
     * A store, perhaps of the value that was there already.
     *
     * @param isOlder under weak memory, whether it was ordered before the newest store, so that the cell keeps its value
     */
    public record Write(int address, long before, long after, boolean isOlder) {
        public boolean changes() {
            return before != after && !isOlder;
        }
    }

    /** An event with its values. */
    public record Emitted(Event event, int task, int other, long value) {}

    /** Whether anything came of it. A poll that found nothing to do has no effect. */
    public boolean hasEffect() {
        for (Write write : writes) {
            if (write.changes() || write.isOlder) {
                return true;
            }
        }
        return !events.isEmpty() || alternatives > 1;
    }

    /** The stores that changed something; or all of them, if the step did no more. */
    public List<Write> tellingWrites() {
        return hasEffect()
                ? writes.stream()
                        .filter(write -> write.changes() || write.isOlder)
                        .toList()
                : writes;
    }

    /** This step, with only its reads and writes of some cells. */
    public Step on(IntPredicate cells) {
        return new Step(
                number,
                actor,
                name,
                task,
                remark,
                alternative,
                alternatives,
                reads.stream().filter(read -> cells.test(read.address)).toList(),
                writes.stream().filter(write -> cells.test(write.address)).toList(),
                events);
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
