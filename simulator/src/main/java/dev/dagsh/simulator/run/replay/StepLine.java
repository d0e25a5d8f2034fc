package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Region;
import java.util.List;
import java.util.stream.Stream;

/**
 * A step in the runtime's words.
 *
 * @param action the step's name, and the task that it is about
 * @param reads such as {@code state[A] = running}; a cell that the step goes on to change is among the writes alone
 * @param writes such as {@code state[A]: running -> completed}
 */
public record StepLine(
        long step, String actor, String action, List<String> events, List<String> reads, List<String> writes) {

    /** What checkers remember is left out, and so is a store that changes nothing, unless the step did no more. */
    public static StepLine of(Model model, Step step) {
        Layout layout = model.memory().layout();
        List<Step.Write> changes = step.tellingWrites();
        return new StepLine(
                step.number(),
                model.actors().get(step.actor()).name(),
                action(model, step),
                step.events().stream()
                        .map(each -> model.describeEvent(each.event(), each.task(), each.other(), each.value()))
                        .toList(),
                step.reads().stream()
                        .distinct()
                        .filter(read -> isShown(layout, read.address())
                                && changes.stream().noneMatch(write -> write.address() == read.address()))
                        .map(read -> words(layout, read))
                        .toList(),
                changes.stream()
                        .filter(write -> isShown(layout, write.address()))
                        .map(write -> words(layout, write))
                        .toList());
    }

    /** The events, the writes, and last the reads. */
    public List<String> details() {
        return Stream.of(events.stream(), writes.stream(), reads.stream().map(read -> "reads " + read))
                .flatMap(stream -> stream)
                .toList();
    }

    /** The events if there are any, or else the writes, or else the reads. */
    public List<String> gist() {
        return !events.isEmpty() ? events : !writes.isEmpty() ? writes : details();
    }

    private static String action(Model model, Step step) {
        String about = step.task() < 0 ? "" : " " + model.taskNames().get(step.task());
        String outcome = step.alternatives() == 1
                ? ""
                : " (alternative " + step.alternative() + " of 0.." + (step.alternatives() - 1) + ")";
        return step.name() + about + (step.remark().isEmpty() ? "" : " (" + step.remark() + ")") + outcome;
    }

    private static boolean isShown(Layout layout, int address) {
        return layout.regionOf(address).kind() != Region.Kind.GHOST;
    }

    private static String words(Layout layout, Step.Read read) {
        Step.Missed missed = read.missed();
        return layout.mention(read.address(), read.value())
                + (missed == null
                        ? ""
                        : " (stale: misses the store of " + layout.show(read.address(), missed.value()) + " at step "
                                + missed.step() + ")");
    }

    private static String words(Layout layout, Step.Write write) {
        int address = write.address();
        if (write.isOlder()) {
            return layout.mention(address, write.after()) + ", ordered before the "
                    + layout.show(address, write.before()) + " that it holds";
        }
        return layout.nameOf(address) + ": " + layout.show(address, write.before()) + " -> "
                + layout.show(address, write.after());
    }
}
