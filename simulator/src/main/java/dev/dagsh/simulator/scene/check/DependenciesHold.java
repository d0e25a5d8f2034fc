package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.TaskRuntime;
import java.util.Arrays;
import java.util.stream.IntStream;

/** No task starts before every producer that its tags promise has finished, or after one has failed. */
final class DependenciesHold {
    private final RunContext run;
    private final TaskRuntime runtime;
    private final Progress progress;
    private final int[][] promised;
    private final int[] firstEdge;
    private final GhostCells wired;
    private final GhostCells started;

    DependenciesHold(RunContext run, TaskRuntime runtime, Progress progress) {
        this.run = run;
        this.runtime = runtime;
        this.progress = progress;
        promised = new int[run.tasks()][];
        firstEdge = new int[run.tasks() + 1];
        for (int task = 0; task < promised.length; task++) {
            promised[task] = run.plan().promised(task);
            firstEdge[task + 1] = firstEdge[task] + promised[task].length;
        }
        wired = run.layout().ghosts("promised-edge-wired", firstEdge[run.tasks()], Format.NUMBER, Format.FLAG);
        started = run.layout().ghosts("started", run.tasks(), run.taskName(), Format.FLAG);
    }

    void attach() {
        run.events().listen((event, task, producer, unused) -> wire(task, producer), Event.WIRED);
        run.events().listen((event, task, core, block) -> start(task), Event.STARTED);
    }

    private void wire(int task, int producer) {
        int nth = Arrays.binarySearch(promised[task], producer);
        if (nth >= 0) {
            wired.set(firstEdge[task] + nth, 1);
        }
    }

    private void start(int task) {
        if (!started.isFirst(task)) {
            return;
        }
        for (int nth = 0; nth < promised[task].length; nth++) {
            int producer = promised[task][nth];
            if (!progress.hasFinished(producer) || run.task(producer).fails()) {
                throw tooSoon(task, producer, wired.get(firstEdge[task] + nth) != 0);
            }
        }
    }

    private Fault tooSoon(int task, int producer, boolean hadEdge) {
        Phrase what = Phrase.of(run.mention(task), " started", use(task, producer), when(producer), ".\n");
        if (hadEdge) {
            return new Fault(
                    FaultKind.PREMATURE_START, Phrase.of(what, "The runtime had that edge, but did not wait for it."));
        }
        return new Fault(
                FaultKind.LOST_DEPENDENCY,
                Phrase.of(what, run.mention(task), edgesButNot(task), run.mention(producer), "."),
                runtime.entryBetween(producer, task));
    }

    private Phrase when(int producer) {
        Phrase whose = Phrase.of(" its producer ", run.mention(producer));
        if (progress.isOver(producer)) {
            return Phrase.of(" although", whose, " had failed");
        }
        return started.peek(producer) != 0
                ? Phrase.of(" while", whose, " was still running")
                : Phrase.of(" before", whose, " had started");
    }

    private String edgesButNot(int task) {
        long edges = IntStream.range(firstEdge[task], firstEdge[task + 1])
                .filter(edge -> wired.peek(edge) != 0)
                .count();
        return edges == 0
                ? " has no edge to "
                : " has " + edges + " of its " + promised[task].length + " edges, but no edge to ";
    }

    private String use(int task, int producer) {
        for (Argument mine : run.task(task).arguments()) {
            boolean shared = run.task(producer).arguments().stream()
                    .anyMatch(
                            theirs -> theirs.view().tensor().equals(mine.view().tensor()));
            if (shared && (mine.tag() == Tag.INPUT || mine.tag() == Tag.INOUT)) {
                return " reading " + mine.view();
            }
        }
        return "";
    }
}
