package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.routine.program.Links;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.settings.Settings.EarlyDispatch;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What each task asks of the chip. None of it changes during a run. */
public final class Work {
    /** Each source of work, ready or early, has a queue for each of these. */
    public enum Kind {
        COHORT,
        MIX,
        AIC,
        AIV,
        DUMMY
    }

    /** What a block needs is a mask of the lanes of one cluster (bit 0 the AIC, bits 1 and 2 the AIVs), or this. */
    static final int EITHER_AIV = 8;

    private static final int THE_AIC = 1;

    private final Kind[] kinds;
    private final byte[] needs;
    private final int[] blocks;
    private final int[] parts;
    private final boolean[] defersWaits;
    private final boolean[] flagged;
    private final boolean[] mayBeEarly;
    private final boolean[] mustPublish;
    private final int[] readyCount = new int[Kind.values().length];
    private final int[] earlyCount = new int[Kind.values().length];

    /** The different needs of the blocks in each queue. */
    private final int[][] shapes = new int[Kind.values().length][];

    public Work(RunContext run, Links links) {
        int tasks = run.tasks();
        kinds = new Kind[tasks];
        needs = new byte[tasks];
        blocks = new int[tasks];
        parts = new int[tasks];
        defersWaits = new boolean[tasks];
        flagged = new boolean[tasks];
        mayBeEarly = new boolean[tasks];
        mustPublish = new boolean[tasks];
        for (int task = 0; task < tasks; task++) {
            classify(run, task);
        }
        for (Kind kind : Kind.values()) {
            shapes[kind.ordinal()] = IntStream.range(0, tasks)
                    .filter(task -> kinds[task] == kind)
                    .map(this::needs)
                    .distinct()
                    .toArray();
        }
        for (int task = 0; task < tasks; task++) {
            mayBeEarly[task] = kinds[task] != Kind.DUMMY
                    && !run.task(task).hasPredicate()
                    && followsFlaggedProducers(run, links, task);
            if (mayBeEarly[task]) {
                earlyCount[kinds[task].ordinal()]++;
                for (int nth = 0; nth < links.producerCount(task); nth++) {
                    int producer = links.producer(links.in(task, nth));
                    mustPublish[producer] = flagged[producer];
                }
            }
        }
    }

    private void classify(RunContext run, int number) {
        Task task = run.task(number);
        Task written = run.plan().graph().tasks().get(number);
        kinds[number] =
                run.isCohort(number) ? Kind.COHORT : Kind.valueOf(task.on().name());
        needs[number] = (byte) (task.on() == Shape.MIX ? task.lanes() : task.on() == Shape.AIC ? THE_AIC : EITHER_AIV);
        blocks[number] = task.blocks();
        parts[number] = run.parts(number);
        readyCount[kinds[number].ordinal()]++;
        defersWaits[number] = run.defersWaits(number);
        flagged[number] = isFlagged(written, run.settings());
    }

    /** Whether a task's consumers may be staged while it runs. An allocation counts as flagged. */
    public static boolean isFlagged(Task task, Settings settings) {
        EarlyDispatch mode = settings.earlyDispatch();
        boolean allocation = task.on() == Shape.DUMMY && !task.allocations().isEmpty();
        return mode == EarlyDispatch.ALL || (mode == EarlyDispatch.ON && (task.earlyResolve() || allocation));
    }

    /** hbg knows its candidates. On tmr the other producers may be gone by the time that the task is wired. */
    private boolean followsFlaggedProducers(RunContext run, Links links, int task) {
        int publishers = 0;
        for (int nth = 0; nth < links.producerCount(task); nth++) {
            int producer = links.producer(links.in(task, nth));
            publishers += flagged[producer] && kinds[producer] != Kind.DUMMY ? 1 : 0;
        }
        return publishers > 0
                && (run.settings().runtime() == RuntimeKind.TMR || publishers == links.producerCount(task));
    }

    Kind kind(int task) {
        return kinds[task];
    }

    boolean isCohort(int task) {
        return kinds[task] == Kind.COHORT;
    }

    int needs(int task) {
        return needs[task];
    }

    /** What the blocks in that queue may need. Only mix blocks can differ. The array must not be changed. */
    int[] shapes(Kind kind) {
        return shapes[kind.ordinal()];
    }

    boolean hasSeveralShapes(Kind kind) {
        return shapes(kind).length > 1;
    }

    int blocks(int task) {
        return blocks[task];
    }

    /** One for each core of each block. */
    int parts(int task) {
        return parts[task];
    }

    /** How many are collected before the runtime takes the task over. Deferred waits join the wait list at the first. */
    int partsBeforeHandOver(int task) {
        return defersWaits[task] ? 1 : parts[task];
    }

    /** Whether its consumers may be staged while it runs. */
    public boolean isFlagged(int task) {
        return flagged[task];
    }

    /** Whether any schedule could offer it for early dispatch. Other tasks skip that protocol. */
    public boolean mayBeEarly(int task) {
        return mayBeEarly[task];
    }

    /** Whether an early candidate might wait for all its blocks to be placed. */
    boolean mustPublish(int task) {
        return mustPublish[task];
    }

    /** How many tasks could ever enter that queue. A scheduler does not poll one that none can. */
    int count(Kind kind, boolean early) {
        return (early ? earlyCount : readyCount)[kind.ordinal()];
    }

    public boolean hasDummies() {
        return count(Kind.DUMMY, false) > 0;
    }

    boolean hasCohorts() {
        return count(Kind.COHORT, false) > 0;
    }

    public boolean hasEarlyWork() {
        return Arrays.stream(earlyCount).anyMatch(count -> count > 0);
    }
}
