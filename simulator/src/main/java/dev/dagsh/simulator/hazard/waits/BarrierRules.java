package dev.dagsh.simulator.hazard.waits;

import dev.dagsh.runtime.graph.Barrier;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.hazard.waits.WaitFinding.Cure;
import dev.dagsh.simulator.hazard.waits.WaitFinding.Edit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A barrier is safe only in a cohort that brings just the cores that open it. */
final class BarrierRules {
    private BarrierRules() {}

    /** The most blocks of the task that can run at once. */
    static int widest(Task task, Settings settings) {
        return settings.clusters() * (task.on() == Shape.AIV ? 2 : 1);
    }

    static boolean neverOpens(Task task, Settings settings) {
        Barrier barrier = task.asDispatched().barrier();
        return barrier != null
                && Math.min(task.blocks(), widest(task, settings)) * Integer.bitCount(task.lanes())
                        < barrier.parties(task, settings.clusters());
    }

    static Optional<WaitFinding> check(Task task, Settings settings) {
        Barrier barrier = task.barrier();
        if (barrier == null || task.isSkipped()) {
            return Optional.empty();
        }
        int widest = widest(task, settings);
        int coresOfBlock = Integer.bitCount(task.lanes());
        int parties = barrier.parties(task, settings.clusters());
        boolean fits = task.blocks() <= widest;
        List<List<TaskOption.Use>> cures = new ArrayList<>();
        TaskOption.Use together = Cures.flag(TaskOption.SYNC_START);
        String sentence;
        if (barrier == Barrier.CORES && (task.blocks() != widest || widest * coresOfBlock != parties)) {
            sentence = "Its barrier opens when all " + parties
                    + " cores of its types have arrived, one block on each, but its blocks take "
                    + task.blocks() * coresOfBlock + ".";
            if (widest * coresOfBlock == parties) {
                cures.add(List.of(new TaskOption.Use(TaskOption.BLOCKS, Integer.toString(widest)), together));
            }
            if (fits) {
                cures.add(List.of(new TaskOption.Use(TaskOption.BARRIER, "blocks"), together));
            }
        } else if (!fits) {
            sentence = "Its barrier opens when all its " + task.blocks() + " blocks have arrived, but only " + widest
                    + " can run at once.";
        } else if (task.blocks() > 1 && !task.syncStart()) {
            sentence =
                    "Without sync-start, one of its blocks can land behind another that is already at the barrier, and blocks never move.";
            cures.add(List.of(together));
        } else {
            return Optional.empty();
        }
        List<Integer> ranks = task.ranks().isEmpty()
                ? IntStream.range(0, settings.ranks()).boxed().toList()
                : task.ranks();
        return Optional.of(new WaitFinding(
                WaitFinding.Kind.BARRIER,
                "the barrier of " + task.label(),
                List.of(task.label()),
                List.of(),
                ranks,
                List.of(sentence),
                cures.stream()
                        .map(options -> new Cure(List.of(new Edit(task.name(), options))))
                        .toList()));
    }
}
