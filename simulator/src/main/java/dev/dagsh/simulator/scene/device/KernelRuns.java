package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.FailedAssertion;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs tasks' kernels as the runtime starts their blocks. A block reads at its start and its writes land at its finish,
 * so one that starts too soon sees old values. No runtime knows of this, and none can tell that it is there.
 */
final class KernelRuns {
    private static final long MOST_COPIED = 1L << 28;

    private final RunContext run;
    private final TensorValues values;
    /** A block of several cores runs once, from its first core's start to its last one's finish. */
    private final int[] firstWideBlock;

    private final GhostCells coresStarted;
    private final GhostCells coresFinished;
    /** The scopes of the kernels, each with the cell for its outer state; and by task, which of them its kernel has. */
    private final List<Kernel.Scope> scopes = new ArrayList<>();

    private final GhostCells outerStates;
    private final int[] scopeOf;

    /** The context must not be open yet. Checkers that are attached later hear of a start before its kernel runs. */
    KernelRuns(RunContext run) {
        this.run = run;
        Set<Tensor> used = new LinkedHashSet<>();
        firstWideBlock = new int[run.anyTask(task -> task.kernel() != null) ? run.tasks() : 0];
        scopeOf = new int[firstWideBlock.length];
        int wideBlocks = 0;
        double copied = 0;
        for (int task = 0; task < firstWideBlock.length; task++) {
            Kernel kernel = run.task(task).kernel();
            if (kernel != null) {
                for (Argument argument : run.task(task).arguments()) {
                    used.add(argument.view().tensor());
                    copied +=
                            (double) argument.view().elements() * run.task(task).blocks();
                }
                scopeOf[task] = numberOf(kernel.scope());
                firstWideBlock[task] = wideBlocks;
                wideBlocks += coresOfBlock(task) > 1 ? run.blocks(task) : 0;
            }
        }
        values = new TensorValues(run.layout(), used);
        if (copied > MOST_COPIED) {
            throw new BadInputException("each block of a kernel gets a copy of its task's views, which comes to "
                    + (long) copied + " elements in a run, past the limit of " + MOST_COPIED
                    + "; use fewer blocks, or a task for each slice");
        }
        outerStates = run.layout().ghosts("kernel-outer-state", scopes.size(), Format.NUMBER, Format.NUMBER);
        coresStarted = run.layout().ghosts("kernel-cores-started", wideBlocks, Format.NUMBER, Format.NUMBER);
        coresFinished = run.layout().ghosts("kernel-cores-finished", wideBlocks, Format.NUMBER, Format.NUMBER);
        if (firstWideBlock.length > 0) {
            run.events().listen((event, task, core, block) -> start(task, (int) block), Event.STARTED);
            run.events().listen((event, task, core, block) -> finish(task, (int) block), Event.FINISHED);
        }
    }

    private int numberOf(Kernel.Scope scope) {
        if (!scopes.contains(scope)) {
            scopes.add(scope);
        }
        return scopes.indexOf(scope);
    }

    /** See {@link Kernel.Scope#bytes}. A search asks all the time, so this allocates nothing. */
    long learntBytes() {
        long bytes = 0;
        for (int i = 0; i < scopes.size(); i++) {
            bytes += scopes.get(i).bytes();
        }
        return bytes;
    }

    TensorValues values() {
        return values;
    }

    private void start(int number, int placed) {
        Task task = run.task(number);
        Kernel kernel = task.kernel();
        if (kernel == null || (coresOfBlock(number) > 1 && coresStarted.add(firstWideBlock[number] + placed, 1) > 1)) {
            return;
        }
        // The host places a task once on each of its workers, however many blocks it has, so they share the blocks out.
        for (int block = placed; block < task.blocks(); block += run.blocks(number)) {
            runBlock(number, kernel, block, writer(number, placed));
        }
    }

    private void runBlock(int number, Kernel kernel, int block, long writer) {
        Task task = run.task(number);
        List<Argument> arguments = task.arguments();
        double[][] before =
                arguments.stream().map(each -> values.read(each.view())).toArray(double[][]::new);
        Kernel.Operand[] operands = new Kernel.Operand[before.length];
        Arrays.setAll(
                operands,
                i -> new Kernel.Operand(
                        before[i].clone(), arguments.get(i).view().shape()));
        try {
            int outer = (int) outerStates.peek(scopeOf[number]);
            Kernel.Block call = new Kernel.Block(task.name(), List.of(operands), block, task.blocks());
            int after = scopes.get(scopeOf[number]).run(kernel, outer, call);
            if (after != outer) {
                // The number depends on which run came first, so no trace may show it.
                run.memory().poke(outerStates.address(scopeOf[number]), after);
            }
        } catch (FailedAssertion failed) {
            throw failed.toFault(
                    Phrase.of(task.blocks() > 1 ? "Block " + block + " of " : "The kernel of ", run.mention(number)));
        }
        for (int i = 0; i < before.length; i++) {
            Argument argument = arguments.get(i);
            if (argument.tag() != Tag.INPUT) {
                values.stage(argument.view(), before[i], operands[i].elements(), writer);
            } else if (!Arrays.equals(before[i], operands[i].elements())) {
                throw new BadInputException("the kernel of " + task.name() + " writes to args[" + i + "], but "
                        + argument.view() + " is tagged in; tag it inout, or change a copy");
            }
        }
    }

    private void finish(int number, int placed) {
        Task task = run.task(number);
        int cores = coresOfBlock(number);
        if (task.kernel() == null || (cores > 1 && coresFinished.add(firstWideBlock[number] + placed, 1) < cores)) {
            return;
        }
        for (Argument argument : task.arguments()) {
            if (argument.tag() != Tag.INPUT) {
                values.land(argument.view(), writer(number, placed));
            }
        }
    }

    private int coresOfBlock(int task) {
        return run.parts(task) / run.blocks(task);
    }

    private static long writer(int task, int placed) {
        return (task + 1L) << Integer.SIZE | placed;
    }
}
