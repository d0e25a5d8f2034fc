package dev.dagsh.simulator.diagnose.catalogue;

import dev.dagsh.runtime.capacity.FixedLimits;
import dev.dagsh.runtime.graph.Barrier;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A way in which the model differs from the real runtimes, and which only some scenes touch. Each has a row in the
 * manual's table, beside those that hold for every scene.
 */
public enum Departure {
    FAILURE_GUARD("a guard in submit that the real runtime lacks; see --defect failed-producer-forgotten"),
    SHARED_FAILURE("a failure ends the submits of later runs too"),
    SERIAL_BOOT("one thread boots hbg"),
    CELLS_PER_TASK("a late write never reaches the next task of a slot"),
    CAPTURE_SCOPES("the capture has no allocations, and only the scopes that it recorded"),
    NO_LAUNCH_LATCH("only a cohort's release takes the launch latch"),
    PATIENT_DRAIN("a drain with too little room waits for news before it tries again"),
    LAZY_POLLER("the wait list is not walked again until something has changed"),
    WAIT_LIST_OVERFLOW("a deferred task that finds the wait list full queues for it"),
    LONE_RANK("a lone rank is its own peer, so nothing follows for more ranks"),
    PATIENT_BARRIER("a barrier of blocks never gives up"),
    LAZY_MIX("a queue of several shapes of mix is left alone until one of them fits");

    private final String assumption;

    Departure(String assumption) {
        this.assumption = assumption;
    }

    /** Those that a run of the scene may meet. In doubt, it does. */
    public static List<Departure> touchedBy(GraphScene scene) {
        return Arrays.stream(values()).filter(each -> each.isTouchedBy(scene)).toList();
    }

    /** What a proof takes for granted because of it, under its name in the manual. */
    public String assumption() {
        return Spelling.of(this) + ": " + assumption;
    }

    private boolean isTouchedBy(GraphScene scene) {
        Settings settings = scene.settings();
        Graph graph = scene.graph();
        int tasks = graph.tasks().size();
        boolean host = settings.runtime() == RuntimeKind.HOST;
        boolean tmr = settings.runtime() == RuntimeKind.TMR;
        return switch (this) {
            case FAILURE_GUARD ->
                host && count(graph, Task::fails) > 0 && !settings.has(Defect.FAILED_PRODUCER_FORGOTTEN);
            case SHARED_FAILURE ->
                host && count(graph, Task::fails) > 0 && scene.plan().run(tasks - 1) > 0;
            case SERIAL_BOOT -> settings.runtime() == RuntimeKind.HBG;
            case CELLS_PER_TASK ->
                tmr && IntStream.range(0, Settings.RINGS).anyMatch(ring -> tasks > settings.window(ring));
            case CAPTURE_SCOPES -> tmr && graph.capture() != null;
            case NO_LAUNCH_LATCH -> !host && mayStageEarly(graph, settings);
            case PATIENT_DRAIN -> !host && count(graph, task -> task.syncStart() && task.blocks() > 1) > 0;
            case LONE_RANK -> settings.ranks() == 1 && count(graph, Task::hasWait) > 0;
            case PATIENT_BARRIER -> count(graph, task -> task.barrier() == Barrier.BLOCKS) > 0;
            case LAZY_MIX ->
                !host
                        && graph.tasks().stream()
                                        .filter(task -> task.on() == Shape.MIX)
                                        .mapToInt(Task::lanes)
                                        .distinct()
                                        .count()
                                > 1;
            case LAZY_POLLER -> !host && count(graph, Task::deferred) > 0;
            case WAIT_LIST_OVERFLOW -> !host && count(graph, Task::deferred) > FixedLimits.WAITING;
        };
    }

    private static boolean mayStageEarly(Graph graph, Settings settings) {
        return settings.earlyDispatch() == Settings.EarlyDispatch.ALL
                || (settings.earlyDispatch() != Settings.EarlyDispatch.OFF && count(graph, Task::earlyResolve) > 0);
    }

    private static long count(Graph graph, Predicate<Task> test) {
        return graph.tasks().stream().filter(test).count();
    }
}
