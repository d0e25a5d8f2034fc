package dev.dagsh.simulator.timing.diff;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What two runs of one program have in common in a task: all but its id, its addresses and its time. */
final class Traits {
    private static final Set<TaskOption> NO_TRAITS =
            Set.of(TaskOption.AFTER, TaskOption.NOT_AFTER, TaskOption.DURATION, TaskOption.KERNEL);

    private Traits() {}

    static boolean alike(Graph one, int task, Graph other, int twin) {
        Set<TaskOption> leftOut = EnumSet.copyOf(NO_TRAITS);
        leaveOutUnknown(one, task, leftOut);
        leaveOutUnknown(other, twin, leftOut);
        Task first = one.tasks().get(task);
        Task second = other.tasks().get(twin);
        return options(first, leftOut).equals(options(second, leftOut))
                && (!hasViews(one) || !hasViews(other) || views(first).equals(views(second)));
    }

    /** Only its timing shows a capture's cohorts, and in an older one, its blocks. */
    private static void leaveOutUnknown(Graph graph, int number, Set<TaskOption> leftOut) {
        Task task = graph.tasks().get(number);
        Origin origin = task.origin();
        if (origin != null && graph.timing() == null && !graph.isEdited()) {
            leftOut.add(TaskOption.SYNC_START);
            if (!origin.blocksRecorded()) {
                leftOut.add(TaskOption.BLOCKS);
            }
        }
    }

    private static List<TaskOption.Use> options(Task task, Set<TaskOption> leftOut) {
        return TaskOption.of(task).stream()
                .filter(use -> !leftOut.contains(use.option()))
                .toList();
    }

    static boolean hasViews(Graph graph) {
        Capture capture = graph.capture();
        return capture == null || capture.hasViews();
    }

    /** How it uses each view, and that view's place in its buffer. A capture has no view of what a task allocates. */
    static List<String> views(Task task) {
        return task.arguments().stream()
                .filter(use -> use.tag() != Tag.ALLOC)
                .map(use -> (use.tag() == Tag.OUTPUT ? Tag.OUTPUT_EXISTING : use.tag()) + " "
                        + use.view().offset() + Arrays.toString(use.view().shape())
                        + Arrays.toString(use.view().strides()))
                .toList();
    }
}
