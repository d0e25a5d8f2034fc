package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.States;
import dev.dagsh.runtime.routine.program.RunContext;

/** Each task's shared state for early dispatch. A graph that cannot use a part of it has no cells for that part. */
final class EarlyCells {
    enum State {
        NONE,
        STAGING,
        RELEASED
    }

    /** In {@link #owner}: a scheduler has taken the cohort from the early queue, so all its blocks are gated. */
    static final long OWNED = 1;
    /** In {@link #owner}: the cohort has been released. */
    static final long READY = 2;

    final States<State> state;
    /** How many of the task's cores have been placed, as far as its consumers are concerned. */
    final Cells published;

    final Cells owner;
    /** How many of a staged cohort's cores hold it in their running slot. */
    final Cells runningCores;

    final Cells launchLatch;
    /** The gated cores that have not been rung; see {@link #maskIndex}. */
    final Cells stagedMask;

    private final int maskWords;

    EarlyCells(RunContext run, Work work, Cores cores) {
        Layout layout = run.layout();
        Format name = run.taskName();
        int tasks = work.hasEarlyWork() ? run.tasks() : 0;
        int cohorts = work.count(Work.Kind.COHORT, true) > 0 ? run.tasks() : 0;
        int words = cores.maskWords;
        maskWords = words;
        state = layout.states("early", tasks, name, State.values());
        published = layout.cells("published", tasks, name, Format.NUMBER);
        owner = layout.cells("owner", cohorts, name, Format.words("none", "owned", "ready", "owned+ready"));
        runningCores = layout.cells("running-cores", cohorts, name, Format.NUMBER);
        launchLatch = layout.cells("launch-latch", cohorts, name, Format.words("free", "taken"));
        Format word =
                Format.naming(index -> Phrase.of(name.phrase(index / words), words > 1 ? "." + index % words : ""));
        stagedMask = layout.cells("staged", (long) tasks * words, word, cores.maskFormat());
    }

    int maskIndex(int task, int word) {
        return task * maskWords + word;
    }

    boolean is(int task, State expected) {
        return state.load(task) == expected;
    }
}
