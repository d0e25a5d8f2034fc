package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.replay.Mentions;
import dev.dagsh.simulator.run.replay.Step;
import dev.dagsh.simulator.run.replay.StepLine;
import java.util.List;
import java.util.stream.IntStream;

/** The tasks that a fault names. */
final class Focus {
    private static final int MOST_TASKS = 8;

    private final Model model;
    private final List<Integer> tasks;

    Focus(Model model, String message) {
        this.model = model;
        List<String> names = model.taskNames();
        tasks = IntStream.range(0, names.size())
                .filter(task -> Mentions.has(message, names.get(task)))
                .limit(MOST_TASKS)
                .boxed()
                .toList();
    }

    List<Integer> tasks() {
        return tasks;
    }

    boolean isSubjectOf(Step step) {
        return tasks.stream().anyMatch(step::concerns);
    }

    /** How many of them the step is about, or names in the cells that it touched. */
    int tasksIn(Step step) {
        String words = String.join(" ", StepLine.of(model, step).details());
        return (int) tasks.stream()
                .filter(task -> step.concerns(task)
                        || Mentions.has(words, model.taskNames().get(task)))
                .count();
    }
}
