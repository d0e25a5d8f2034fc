package dev.dagsh.runtime.machine;

import java.util.function.IntFunction;

/**
 * What a runtime tells the checkers. Each event has a task and up to two more values, named in its sentence: a core
 * or worker (by its number as an actor), another task, a ring, a block, a count or a heap offset.
 */
public enum Event {
    SUBMITTED("{task} is submitted"),
    WIRED("{task} gets an edge to {other}"),
    RELEASED("{task} is released"),
    POPPED_READY("{task} is popped as ready"),
    POPPED_EARLY("{task} is popped for staging, by the entry of {other}"),
    PLACED("block {value} of {task} takes the running slot of {core}"),
    PLACED_PENDING("block {value} of {task} takes the pending slot of {core}"),
    GATED("block {value} of {task} is gated on {core}"),
    PUBLISHED("{task} publishes, with {value} of its blocks placed"),
    PROMOTED("block {value} of {task} moves to the running slot of {core}"),
    RUNG("{core} is rung for {task}"),
    STARTED("block {value} of {task} starts on {core}"),
    FINISHED("block {value} of {task} finishes on {core}"),
    COLLECTED("block {value} of {task} is collected from {core}"),
    FIRED("the outside event of {task} fires"),
    COMPLETED("{task} completes"),
    FAILED("{task} fails"),
    REFERENCE_DROPPED("a reference to {task} is dropped"),
    CONSUMED("{task} is consumed"),
    ALLOCATED("{task} gets the heap of ring {ring} from byte {value}"),
    RETIRED("{task} retires from ring {ring}"),
    SIGNALLED("block {value} of {task} signals from {core}");

    private final String sentence;

    Event(String sentence) {
        this.sentence = sentence;
    }

    /** Whether its second value is a core or worker, and its third a block. */
    public boolean happensOnCore() {
        return sentence.contains("{core}");
    }

    /** Whether its second value is a task. */
    public boolean namesOtherTask() {
        return sentence.contains("{other}");
    }

    /** The event in words. With {@code wide} false, the task has one block, which goes unnamed. */
    public String describe(
            int task, int other, long value, boolean wide, IntFunction<String> tasks, IntFunction<String> actors) {
        String[] parts = (wide ? sentence : sentence.replace("block {value} of ", "")).split("[{}]", -1);
        for (int i = 1; i < parts.length; i += 2) {
            parts[i] = switch (parts[i]) {
                case "task" -> tasks.apply(task);
                case "other" -> tasks.apply(other);
                case "core" -> actors.apply(other);
                case "ring" -> Integer.toString(other);
                default -> Long.toString(value);
            };
        }
        return String.join("", parts);
    }
}
