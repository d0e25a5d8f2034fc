package dev.dagsh.simulator.hazard.waits;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Ranks;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.hazard.waits.Needs.Moment;
import dev.dagsh.simulator.hazard.waits.WaitFinding.Cure;
import dev.dagsh.simulator.hazard.waits.WaitFinding.Edit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Edits that take a waiter out of its cycles. Each is tried on the graph, and offered only if it does. */
final class Cures {
    private final Graph graph;
    private final Settings settings;
    private final Needs needs;
    private final Cycles cycles;
    private final Delays.Blocking blocking;

    Cures(Graph graph, Settings settings, Needs needs, Cycles cycles, Delays.Blocking blocking) {
        this.graph = graph;
        this.settings = settings;
        this.needs = needs;
        this.cycles = cycles;
        this.blocking = blocking;
    }

    /** @param holds those of one waiter, on each rank where it is on a cycle */
    List<Cure> of(List<Moment> holds) {
        return Stream.of(cure(holds, this::ordering), cure(holds, hold -> List.of(flag(TaskOption.DEFERRED))))
                .filter(cure -> works(cure, holds))
                .toList();
    }

    private Cure cure(List<Moment> holds, Function<Moment, List<TaskOption.Use>> options) {
        Map<String, Set<TaskOption.Use>> byTask = new LinkedHashMap<>();
        holds.forEach(hold -> byTask.computeIfAbsent(needs.task(hold).name(), name -> new LinkedHashSet<>())
                .addAll(options.apply(hold)));
        return new Cure(byTask.entrySet().stream()
                .filter(edit -> !edit.getValue().isEmpty())
                .map(edit -> new Edit(edit.getKey(), List.copyOf(edit.getValue())))
                .toList());
    }

    /** An edge from each of its rank's signals that it can hold up, but those implied; and for its own, a cohort. */
    private List<TaskOption.Use> ordering(Moment hold) {
        RankGraph rank = needs.ranks.get(hold.rank());
        BitSet signallers = signallers(hold);
        List<TaskOption.Use> options = new ArrayList<>();
        BitSet ordered = rank.order.upTo(rank.order.opOf(hold.task()), 0);
        for (int task = signallers.previousSetBit(hold.task()); task >= 0; task = signallers.previousSetBit(task - 1)) {
            if (!ordered.get(rank.order.opOf(task))) {
                options.add(
                        0,
                        new TaskOption.Use(TaskOption.AFTER, rank.run.task(task).name()));
                ordered.or(rank.order.upTo(rank.order.opOf(task), 0));
            }
        }
        if (signallers.get(hold.task())
                && rank.blockade(hold.task()).tasks(true).get(hold.task())) {
            options.add(flag(TaskOption.SYNC_START));
        }
        return options;
    }

    /** The tasks of its rank whose signals are on a cycle with it. */
    BitSet signallers(Moment hold) {
        BitSet tasks = new BitSet();
        needs.all(Needs.Kind.SIGNAL).stream()
                .filter(signal -> signal.rank() == hold.rank() && cycles.join(hold.number(), signal.number()))
                .forEach(signal -> tasks.set(signal.task()));
        return tasks;
    }

    static TaskOption.Use flag(TaskOption option) {
        return new TaskOption.Use(option, "true");
    }

    private boolean works(Cure cure, List<Moment> holds) {
        GraphBuilder edited = new GraphBuilder(graph);
        for (Edit edit : cure.edits()) {
            TaskBuilder task = graph.tasks().get(graph.require(edit.task())).toBuilder();
            edit.options().forEach(use -> use.option().apply(task, use.text()));
            edited.replace(task.build());
        }
        Needs after = WaitReport.needsOf(Ranks.plans(Plan.of(edited.build(), settings), settings), settings);
        String waiter = needs.task(holds.get(0)).nameOnAnyRank();
        Cycles left = after.delays.cycles(blocking);
        Cycles certain = after.delays.cycles(Delays.Blocking.NONE);
        return after.all(Needs.Kind.HOLD).stream()
                        .noneMatch(hold -> left.contain(hold.number())
                                && after.task(hold).nameOnAnyRank().equals(waiter))
                && after.all(Needs.Kind.WAIT).stream()
                        .noneMatch(wait -> certain.contain(wait.number())
                                && after.task(wait).nameOnAnyRank().equals(waiter))
                && after.ranks.stream().allMatch(Cures::cohortsFit);
    }

    private static boolean cohortsFit(RankGraph rank) {
        RunContext run = rank.run;
        return IntStream.range(0, run.tasks())
                .noneMatch(task ->
                        run.isCohort(task) && run.blocks(task) > BarrierRules.widest(run.task(task), run.settings()));
    }
}
