package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.settings.Defect;

/**
 * Hands newly gated cores over to the task's releaser. If the release came meanwhile, the releaser may have missed
 * them; so the stager takes back the bits that are still set, and rings those itself.
 */
final class Staging extends Routine<Staging.Step> {
    enum Step {
        ADD_STAGED_CORES,
        CHECK_RELEASED,
        TAKE_BACK_CORES,
        THEN_NEXT_WORD
    }

    private final Local word = local("word");
    private final Subject task;
    private final Local[] mine;
    private final EarlyCells early;
    private final Chip chip;
    private final Doorbells doorbells;
    private final boolean takesBits;

    Staging(Frame frame, Chip chip, Doorbells doorbells) {
        super(frame, "stage", Step.values());
        this.chip = chip;
        this.doorbells = doorbells;
        early = chip.early;
        task = subject(chip.run.taskName());
        mine = locals("cores", chip.cores.maskWords, chip.cores.maskFormat());
        takesBits = !chip.run.has(Defect.DOORBELL_RUNG_TWICE);
    }

    /** Part of writing a gated token. Nobody reads the table's entry until the core is in the mask. */
    void note(int core, long token) {
        chip.cores.doorbellTable.store(core, token);
        mine[core / Long.SIZE].set(mine[core / Long.SIZE].getLong() | (1L << core));
    }

    /** Hands over the cores that were noted, of which there is at least one. */
    Staging of(int staged) {
        task.set(staged);
        findWord(0);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case ADD_STAGED_CORES -> {
                early.stagedMask.setBits(maskIndex(), myCores());
                if (findWord(word.get() + 1)) {
                    yield step;
                }
                // A cohort is rung only by the rendezvous.
                yield chip.work.isCohort(task.get()) ? done() : Step.CHECK_RELEASED;
            }
            case CHECK_RELEASED ->
                early.is(task.get(), EarlyCells.State.RELEASED) && findWord(0) ? Step.TAKE_BACK_CORES : done();
            case TAKE_BACK_CORES -> {
                long unrung = takesBits ? early.stagedMask.clearBits(maskIndex(), myCores()) & myCores() : myCores();
                yield call(doorbells.ring(task.get(), word.get(), unrung), Step.THEN_NEXT_WORD);
            }
            case THEN_NEXT_WORD -> findWord(word.get() + 1) ? Step.TAKE_BACK_CORES : done();
        };
    }

    private boolean findWord(int from) {
        int next = from;
        while (next < mine.length && !mine[next].isSet()) {
            next++;
        }
        word.set(next);
        return next < mine.length;
    }

    private long myCores() {
        return mine[word.get()].getLong();
    }

    private int maskIndex() {
        return early.maskIndex(task.get(), word.get());
    }
}
