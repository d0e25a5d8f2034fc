package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;

/** Each block is placed once, in a free slot; and a cohort that has been placed is not in a ready queue. */
final class BlocksPlacedOnce {
    // Two bits a block count the cores that it has been placed on.
    private static final int BLOCKS_PER_CELL = Long.SIZE / 2;

    private final RunContext run;
    private final int[] firstCell;
    private final byte[] coresPerBlock;
    private final GhostCells placements;
    private final GhostCells blocksOnCore;

    BlocksPlacedOnce(RunContext run) {
        this.run = run;
        firstCell = new int[run.tasks() + 1];
        coresPerBlock = new byte[run.tasks()];
        long cells = 0;
        for (int task = 0; task < run.tasks(); task++) {
            cells += (run.blocks(task) + BLOCKS_PER_CELL - 1) / BLOCKS_PER_CELL;
            firstCell[task + 1] = (int) cells;
            coresPerBlock[task] = (byte) (run.parts(task) / run.blocks(task));
        }
        placements = run.layout().ghosts("placements", cells, Format.NUMBER, Format.BITS);
        blocksOnCore = run.layout().ghosts("blocks-on-core", run.actors().size(), run::actorName, Format.NUMBER);
    }

    void attach() {
        run.events().listen((event, task, core, block) -> place(task, core, (int) block, 0), Event.PLACED);
        run.events().listen((event, task, core, block) -> place(task, core, (int) block, 1), Event.PLACED_PENDING);
        run.events().listen((event, task, core, block) -> blocksOnCore.add(core, -1), Event.COLLECTED);
        run.events().listen((event, task, core, block) -> popAsReady(task), Event.POPPED_READY);
    }

    private void place(int task, int core, int block, int blocksAhead) {
        int cell = firstCell[task] + block / BLOCKS_PER_CELL;
        int shift = 2 * (block % BLOCKS_PER_CELL);
        if ((placements.get(cell) >>> shift & 3) == coresPerBlock[task]) {
            throw misplaced(task, block, "a second time, on ", core);
        }
        if (blocksOnCore.add(core, 1) > blocksAhead + 1) {
            throw misplaced(task, block, "in a taken slot of ", core);
        }
        placements.add(cell, 1L << shift);
    }

    private Fault misplaced(int task, int block, String how, int core) {
        return new Fault(
                FaultKind.DOUBLE_DISPATCH,
                Phrase.of(
                        "Block " + block + " of ",
                        run.mention(task),
                        " was placed " + how,
                        run.mentionActor(core),
                        "."));
    }

    private void popAsReady(int task) {
        for (int cell = firstCell[task]; cell < firstCell[task + 1]; cell++) {
            if (placements.get(cell) != 0) {
                throw new Fault(
                        FaultKind.DOUBLE_DISPATCH,
                        Phrase.of(
                                "The cohort ",
                                run.mention(task),
                                " was popped from the ready queue after it had been placed."));
            }
        }
    }
}
