package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.graph.CounterUse;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.routine.program.TaskRuntime.Wait;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rank's counters, and its tasks' signals and waits. A counter has a cell for each sender, so a fast peer cannot
 * cover for a slow one. These cells are all that one rank can change of another.
 */
public final class Counters {
    /**
     * A signal or a wait, worked out for this rank.
     *
     * @param firstCell that of its counter, on every rank
     * @param tally for a signal, where the blocks that have sent it are counted
     */
    public record Use(CounterUse written, int firstCell, int tally) {}

    private static final Use[] NONE = {};

    private final RunContext run;
    private final int rank;
    private final int ranks;
    private final Use[][] uses;
    private final Cells cells;
    private final GhostCells sent;

    /** @param names those of all the machine's counters */
    Counters(RunContext run, List<String> names) {
        this.run = run;
        rank = run.rank().number();
        ranks = run.machine().ranks();
        uses = new Use[names.isEmpty() ? 0 : run.tasks()][];
        IntArrayList signallers = new IntArrayList();
        for (int task = 0; task < uses.length; task++) {
            List<Use> own = new ArrayList<>();
            for (CounterUse use : run.task(task).counterUses()) {
                own.add(new Use(use, Collections.binarySearch(names, use.counter()) * ranks, signallers.size()));
                if (!use.isWait()) {
                    signallers.add(task);
                }
            }
            uses[task] = own.toArray(NONE);
        }
        Format cell = index -> run.rank().mark(names.get((int) index / ranks)) + " from " + index % ranks;
        cells = run.layout().cells("counter", (long) names.size() * ranks, cell, Format.NUMBER);
        sent = run.layout()
                .ghosts(
                        "signals-sent",
                        signallers.size(),
                        Format.naming(index -> run.mention(signallers.getInt((int) index))),
                        Format.NUMBER);
    }

    /** In the order written. The array must not be changed. */
    public Use[] of(int task) {
        return uses.length == 0 ? NONE : uses[task];
    }

    /** One block's signal. */
    public void signal(Use signal) {
        for (int receiver = 0; receiver < ranks; receiver++) {
            if (signal.written.joins(rank, receiver, ranks)) {
                run.machine().chip(receiver).counters().cells.add(signal.firstCell + rank, 1);
            }
        }
        sent.add(signal.tally, 1);
    }

    /** Shared reads. */
    public boolean isMet(Use wait) {
        return firstBehind(wait, true) < 0;
    }

    /** The same for all of a task's waits. */
    public boolean areMet(int task) {
        for (Use use : of(task)) {
            if (use.written.isWait() && !isMet(use)) {
                return false;
            }
        }
        return true;
    }

    /** The first sender that has not added enough, or -1. */
    private int firstBehind(Use wait, boolean watches) {
        for (int sender = 0; sender < ranks; sender++) {
            int cell = wait.firstCell + sender;
            if (wait.written.joins(rank, sender, ranks)
                    && (watches ? cells.load(cell) : cells.peek(cell)) < wait.written.count()) {
                return sender;
            }
        }
        return -1;
    }

    /** For display: the task's first wait that is not met. */
    public @Nullable Use firstUnmet(int task) {
        return Stream.of(of(task))
                .filter(use -> use.written.isWait() && firstBehind(use, false) >= 0)
                .findFirst()
                .orElse(null);
    }

    /** In words that follow "waits for". */
    public Phrase describe(Use wait) {
        int sender = firstBehind(wait, false);
        if (sender < 0) {
            return Phrase.of("counter ", wait.written.counter());
        }
        int cell = wait.firstCell + sender;
        return Phrase.of(
                "counter ",
                Phrase.cell(cells.address(cell), wait.written.counter()),
                " to reach " + wait.written.count() + (ranks == 1 ? "" : " from rank " + sender) + " (it is "
                        + cells.peek(cell) + ")");
    }

    /** The link from a wait that is not met to the task whose signal it lacks. */
    public Wait linkFrom(Phrase waiter, Use wait) {
        int sender = firstBehind(wait, false);
        RunContext peer = run.machine().chip(sender);
        Phrase start = Phrase.of(waiter, " waits for ", describe(wait));
        int next = peer.counters().nextToSignal(wait, rank);
        if (next >= 0) {
            return new Wait(Phrase.of(start, ". The next signal is that of ", peer.mention(next), "."), next, sender);
        }
        List<Task> written = peer.plan().graph().tasks();
        for (int task = 0; task < written.size(); task++) {
            if (written.get(task).isSkipped()
                    && written.get(task).counterUses().stream()
                            .anyMatch(use -> feeds(use, sender, wait.written, rank))) {
                return Wait.last(start, ". ", peer.mention(task), " was skipped, and so signalled nothing.");
            }
        }
        return Wait.last(
                start, ". No task", ranks == 1 ? "" : " of rank " + sender, " has another such signal to send.");
    }

    /** The oldest task here with a block that has still to signal that wait, or -1. */
    private int nextToSignal(Use wait, int receiver) {
        for (int task = 0; task < uses.length; task++) {
            for (Use use : uses[task]) {
                if (feeds(use.written, rank, wait.written, receiver) && sent.peek(use.tally) < run.blocks(task)) {
                    return task;
                }
            }
        }
        return -1;
    }

    private boolean feeds(CounterUse use, int sender, CounterUse wait, int receiver) {
        return !use.isWait() && use.counter().equals(wait.counter()) && use.joins(sender, receiver, ranks);
    }

    /** The cells that are not zero. */
    public Table describe() {
        List<List<String>> rows = new ArrayList<>();
        for (int cell = 0; cell < cells.length(); cell++) {
            if (cells.peek(cell) != 0) {
                rows.add(List.of(run.layout().nameOf(cells.address(cell)), Long.toString(cells.peek(cell))));
            }
        }
        return new Table("counters", List.of("cell", "value"), rows);
    }
}
