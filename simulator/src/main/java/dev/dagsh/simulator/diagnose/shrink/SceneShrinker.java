package dev.dagsh.simulator.diagnose.shrink;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.routine.program.Machine;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.format.export.CaptureRebuild;
import dev.dagsh.simulator.hazard.waits.WaitReport;
import dev.dagsh.simulator.run.replay.NamedStep;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a failing graph's ranks, tasks, waits, map edits, blocks and cores. */
final class SceneShrinker {
    /** Each cut costs at least a run of the graph, so a graph that stays large is given up on. */
    private static final long MOST_TASKS_TRIED = 2_000_000;

    private static final int MOST_FAILED_CUTS = 200;

    private final Failure failure;
    private Set<String> named;
    private List<Integer> namedRanks;

    /** Whether a cut must keep to hangs that some schedule avoids. Any graph has one of the other kind within it. */
    private final boolean keepsWaitsHopeful;

    private long tasksTried;
    private int failedCuts;

    /** @param involved the labels of the fault's tasks, which are the likeliest to matter */
    SceneShrinker(Failure failure, List<String> involved) {
        this.failure = failure;
        Machine machine = scene().newModel().machine();
        int[] tasks = IntStream.range(0, machine.tasks())
                .filter(task -> involved.contains(machine.name(task)))
                .toArray();
        named = IntStream.of(tasks).mapToObj(task -> machine.task(task).name()).collect(Collectors.toSet());
        namedRanks = IntStream.of(tasks)
                .mapToObj(task -> machine.chipOf(task).rank().number())
                .distinct()
                .toList();
        keepsWaitsHopeful = machine.hasWaits() && !WaitReport.hasHopelessWait(scene().plan(), settings());
    }

    /** One round of every kind of cut. Returns whether any held. */
    boolean cut() {
        if (scene().graph().capture() != null && !attempt(CaptureRebuild.of(scene().graph(), settings()))) {
            return false;
        }
        Size before = failure.size();
        cutRanks();
        cutOtherWaits();
        cutTasks();
        cutMapEditsAndCalls();
        cutBlocks();
        // A smaller chip would only bring a capacity fault of its own.
        if (failure.kind() != FaultKind.CAPACITY) {
            cutCores();
        }
        return !failure.size().equals(before);
    }

    /** Tries the ranks that the fault names alone, and then drops one at a time. */
    private void cutRanks() {
        // A lone rank would be its own peer, and its waits would mean something else.
        int fewest = scene().graph().tasks().stream().anyMatch(Task::hasWait) ? 2 : 1;
        if (settings().ranks() > fewest) {
            List<Integer> all = IntStream.range(0, settings().ranks()).boxed().toList();
            attemptRanks(Stream.concat(namedRanks.stream(), all.stream())
                    .distinct()
                    .limit(Math.max(fewest, namedRanks.size()))
                    .sorted()
                    .toList());
        }
        for (int rank = settings().ranks() - 1; rank >= 0 && settings().ranks() > fewest && mayGoOn(); rank--) {
            int cut = rank;
            attemptRanks(IntStream.range(0, settings().ranks())
                    .filter(other -> other != cut)
                    .boxed()
                    .toList());
        }
    }

    private void attemptRanks(List<Integer> kept) {
        if (kept.size() == settings().ranks()) {
            return;
        }
        RankCut cut = new RankCut(scene(), kept);
        if (attempt(cut.scene(), cut.moves(failure.take().movesThatMatter()))) {
            named = named.stream().map(cut::taskName).collect(Collectors.toSet());
            namedRanks = namedRanks.stream()
                    .filter(kept::contains)
                    .map(kept::indexOf)
                    .toList();
        }
    }

    /** Once the edges around it are cut, any wait can hang. So those that the fault does not name go first. */
    private void cutOtherWaits() {
        if (scene().graph().tasks().stream().anyMatch(task -> task.hasWait() && !named.contains(task.name()))) {
            attempt(changed(task -> named.contains(task.name()) || !task.hasWait()
                    ? task
                    : task.toBuilder()
                            .keep(TaskOption.WAIT, null)
                            .deferred(false)
                            .build()));
        }
    }

    /** Tries the tasks that the fault names alone, and then drops halves, quarters and so on, from the back. */
    private void cutTasks() {
        if (!named.isEmpty() && !named.containsAll(names()) && names().containsAll(named)) {
            Set<String> others = new HashSet<>(names());
            others.removeAll(named);
            attempt(GraphCuts.without(scene(), others));
        }
        for (int chunk = Integer.highestOneBit(names().size() - 1); chunk > 0; chunk /= 2) {
            for (int end = names().size(); end > 0 && mayGoOn(); end -= chunk) {
                List<String> names = names();
                Set<String> cut = new HashSet<>(names.subList(Math.max(0, end - chunk), end));
                if (cut.size() < names.size()) {
                    attempt(GraphCuts.without(scene(), cut));
                }
            }
        }
    }

    private void cutMapEditsAndCalls() {
        for (Op op : scene().graph().ops()) {
            if (op instanceof Op.OnTensor && mayGoOn()) {
                attempt(GraphCuts.withoutOp(scene().graph(), op));
            }
        }
    }

    private void cutBlocks() {
        for (Task wide : scene().graph().tasks()) {
            lower(
                    wide.blocks(),
                    blocks -> changed(task -> task.name().equals(wide.name())
                            ? task.toBuilder().blocks(blocks).build()
                            : task));
        }
    }

    private void cutCores() {
        if (settings().runtime() == RuntimeKind.HOST) {
            lower(settings().workers(), workers -> scene().with(settings().with(Setting.WORKERS, "" + workers)));
            return;
        }
        lower(settings().clusters(), this::withClusters);
        lower(settings().schedulers(), count -> scene().with(settings().with(Setting.SCHEDULERS, "" + count)));
    }

    /** Many faults need a task that fills the chip, and a cohort must fit it, so widths shrink in step with it. */
    private GraphScene withClusters(int clusters) {
        int before = settings().clusters();
        return changed(task -> task.toBuilder()
                        .blocks(Math.max(Math.min(task.blocks(), 2), (task.blocks() * clusters + before - 1) / before))
                        .build())
                .with(settings().with(Setting.CLUSTERS, "" + clusters));
    }

    /** Tries 1, 2, 3, 4 and on by halves as much again, and keeps the first that still fails. */
    private void lower(int present, IntFunction<GraphScene> with) {
        int count = 1;
        while (count < present && mayGoOn() && !attempt(with.apply(count))) {
            count = Math.max(count + 1, Math.min(present - 1, count + count / 2));
        }
    }

    private GraphScene changed(UnaryOperator<Task> change) {
        return new GraphScene(GraphCuts.changing(scene().graph(), change), settings());
    }

    private boolean attempt(Graph graph) {
        return attempt(new GraphScene(graph, settings()));
    }

    private boolean attempt(GraphScene smaller) {
        Graph before = scene().graph();
        boolean recounts = before.hasWaits() && before.capture() == null;
        return attempt(
                recounts
                        ? new GraphScene(
                                WaitCounts.fitted(
                                        before, smaller.graph(), settings().ranks()),
                                smaller.settings())
                        : smaller,
                failure.take().movesThatMatter());
    }

    private boolean attempt(GraphScene smaller, List<NamedStep> moves) {
        tasksTried += (long) smaller.graph().tasks().size() * smaller.settings().ranks();
        boolean held = !(keepsWaitsHopeful && WaitReport.hasHopelessWait(smaller.plan(), smaller.settings()))
                && failure.tryScene(smaller, moves);
        failedCuts += held ? 0 : 1;
        return held;
    }

    private boolean mayGoOn() {
        return tasksTried < MOST_TASKS_TRIED && failedCuts < MOST_FAILED_CUTS;
    }

    private List<String> names() {
        List<String> names = new ArrayList<>();
        scene().graph().tasks().forEach(task -> names.add(task.name()));
        return names;
    }

    private GraphScene scene() {
        return (GraphScene) failure.scene();
    }

    private Settings settings() {
        return failure.scene().settings();
    }
}
