package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.Arrays;
import java.util.stream.IntStream;

/** An allocated tensor's creator does not retire until every task that names the tensor has finished. */
final class MemoryOutlivesUse {
    private final RunContext run;
    private final Retirements retirements;
    private final int[][] creators;

    MemoryOutlivesUse(RunContext run, Retirements retirements) {
        this.run = run;
        this.retirements = retirements;
        creators =
                IntStream.range(0, run.tasks()).mapToObj(this::creatorsUsedBy).toArray(int[][]::new);
    }

    private int[] creatorsUsedBy(int task) {
        return run.task(task).arguments().stream()
                .mapToInt(this::creatorOf)
                .filter(creator -> creator >= 0)
                .toArray();
    }

    private int creatorOf(Argument argument) {
        return argument.view().isEmpty()
                ? -1
                : run.plan().creator(argument.view().tensor());
    }

    void attach() {
        if (Arrays.stream(creators).anyMatch(used -> used.length > 0)) {
            run.events().listen((event, task, core, block) -> use(task), Event.STARTED, Event.FINISHED, Event.FIRED);
        }
    }

    private void use(int task) {
        for (int creator : creators[task]) {
            if (retirements.has(creator)) {
                throw freed(task, creator);
            }
        }
    }

    private Fault freed(int task, int creator) {
        Tensor tensor = run.task(task).arguments().stream()
                .filter(argument -> creatorOf(argument) == creator)
                .findFirst()
                .orElseThrow()
                .view()
                .tensor();
        return new Fault(
                FaultKind.USE_AFTER_FREE,
                Phrase.of(
                        run.mention(task),
                        " was using " + tensor.name() + " after its creator ",
                        run.mention(creator),
                        " had retired and its memory was free."),
                retirements.clue(creator));
    }
}
