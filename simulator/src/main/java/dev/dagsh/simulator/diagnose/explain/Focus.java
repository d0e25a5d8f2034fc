package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.simulator.run.Account;
import dev.dagsh.simulator.run.replay.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The tasks that a fault names. */
final class Focus {
    private static final int MOST_TASKS = 8;

    private final Model model;
    private final List<Integer> tasks;

    Focus(Model model, Account account) {
        this.model = model;
        tasks = account.whole().tasks().stream().limit(MOST_TASKS).sorted().toList();
    }

    List<Integer> tasks() {
        return tasks;
    }

    boolean isSubjectOf(Step step) {
        return tasks.stream().anyMatch(step::concerns);
    }

    /** How many of them the step is about, or names in the cells that it touched. */
    int tasksIn(Step step) {
        Layout layout = model.memory().layout();
        Set<Integer> named = new HashSet<>();
        Stream.concat(
                        step.reads().stream(),
                        step.tellingWrites().stream()
                                .flatMap(write -> Stream.of(
                                        new Step.Read(write.address(), write.before()),
                                        new Step.Read(write.address(), write.after()))))
                .filter(held -> layout.regionOf(held.address()).kind() != Region.Kind.GHOST)
                .forEach(held -> named.addAll(
                        layout.mention(held.address(), held.value()).tasks()));
        return (int) tasks.stream()
                .filter(task -> step.concerns(task) || named.contains(task))
                .count();
    }
}
