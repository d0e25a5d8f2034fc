package dev.dagsh.simulator.timing;

import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.routine.chip.Work;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.timing.Stint;
import dev.dagsh.runtime.timing.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one task in one run. Times are microseconds from the start of the span, and null where the run does
 * not tell.
 *
 * @param placedUs when its first block was given to a core
 * @param lastProducer the one that completed last
 * @param waitedFor what held it up once its producers had completed, in words
 * @param notStaged why it was not staged early; null if it was
 */
public record TaskStory(
        String name,
        @Nullable Double submittedUs,
        @Nullable Double readyUs,
        @Nullable Double placedUs,
        @Nullable Double startUs,
        @Nullable Double endUs,
        @Nullable String lastProducer,
        String waitedFor,
        @Nullable String notStaged) {

    public static TaskStory of(RunTimes run, int task, Settings settings) {
        List<Task> tasks = run.plan().graph().tasks();
        List<Stint> stints = run.of(task).stints();
        Stint last = run.lastStint(task);
        int producer = run.lastProducer(task);
        return new TaskStory(
                tasks.get(task).name(),
                micros(run, run.of(task).submitted()),
                micros(run, run.ready(task)),
                micros(run, stints.stream().mapToLong(Stint::placed).min().orElse(Timing.UNKNOWN)),
                micros(run, last == null ? run.completed(task) : stints.get(0).start()),
                micros(run, last == null ? run.completed(task) : last.end()),
                producer == RunTimes.NONE ? null : tasks.get(producer).name(),
                waitedFor(run, task),
                run.isStaged(task) ? null : whyNotStaged(run, task, settings));
    }

    private static @Nullable Double micros(RunTimes run, long time) {
        return time == Timing.UNKNOWN ? null : (time - run.start()) / 1000.0;
    }

    private static String waitedFor(RunTimes run, int task) {
        List<String> waits = new ArrayList<>();
        if (run.waitedForSubmit(task) && run.lastProducer(task) != RunTimes.NONE) {
            waits.add(words(run.ready(task) - run.producersDone(task)) + " for its submit");
        }
        List<Stint> stints = run.of(task).stints();
        if (!stints.isEmpty() && run.ready(task) != Timing.UNKNOWN) {
            Stint first = stints.get(0);
            List<RunTimes.Tenure> inTheWay = run.inTheWay(task, first, run.ready(task), first.start());
            if (!inTheWay.isEmpty()) {
                RunTimes.Tenure longest =
                        Collections.max(inTheWay, Comparator.comparingLong(of -> of.to() - of.from()));
                waits.add(words(RunTimes.nanos(inTheWay)) + " for a core, behind "
                        + run.plan().graph().tasks().get(longest.task()).label());
            }
            waits.add(words(Math.max(0, first.start() - run.ready(task) - RunTimes.nanos(inTheWay)))
                    + " for the runtime to " + (run.isStaged(task, first) ? "ring it" : "place and launch it"));
        }
        return waits.isEmpty() ? "nothing" : String.join("; ", waits);
    }

    private static String whyNotStaged(RunTimes run, int number, Settings settings) {
        List<Task> tasks = run.plan().graph().tasks();
        List<Task> producers =
                Arrays.stream(run.plan().producers(number)).mapToObj(tasks::get).toList();
        if (settings.runtime() == RuntimeKind.HOST) {
            return "the host runtime has no early dispatch";
        } else if (settings.earlyDispatch() == Settings.EarlyDispatch.OFF) {
            return "early-dispatch is off";
        } else if (tasks.get(number).on() == Shape.DUMMY) {
            return "a dummy takes no core";
        } else if (producers.isEmpty()) {
            return "it has no producer";
        }
        List<Task> unflagged = producers.stream()
                .filter(task -> !Work.isFlagged(task, settings))
                .toList();
        if (!unflagged.isEmpty()) {
            return names(unflagged) + (unflagged.size() == 1 ? " lacks" : " lack") + " --early-resolve";
        }
        if (run.waitedForSubmit(number)) {
            return "its producers had completed before it was submitted";
        }
        // On tmr a producer that had completed by the submit counts as published.
        List<Task> dummies = Arrays.stream(run.plan().producers(number))
                .filter(task -> settings.runtime() == RuntimeKind.HBG
                        || run.completed(task) > run.of(number).submitted())
                .mapToObj(tasks::get)
                .filter(task -> task.on() == Shape.DUMMY)
                .toList();
        if (!dummies.isEmpty()) {
            return "a dummy never publishes, and it waits for " + names(dummies);
        }
        return run.hasPlacements()
                ? "between the placing of its producers' last block and their end, no scheduler had a free slot for it and"
                        + " nothing ready to place"
                : "the timing does not tell";
    }

    private static String names(List<Task> tasks) {
        return Format.some(
                IntStream.range(0, tasks.size()).boxed().toList(),
                task -> tasks.get((int) task).label());
    }

    private static String words(long nanos) {
        return String.format(Locale.ROOT, "%,.2f us", nanos / 1000.0);
    }
}
