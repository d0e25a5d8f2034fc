package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.program.Orchestrator;
import dev.dagsh.runtime.routine.program.TaskRuntime.Wait;
import dev.dagsh.runtime.routine.program.Wires;
import java.util.List;

/**
 * {@code get} and {@code put}. The orchestrator submits nothing until the view's writers have completed. For a put, it
 * also waits until they have no reference but their scope's; a reader that only the map links holds none.
 */
final class DataAccess extends Routine<DataAccess.Step> {
    enum Step {
        THEN_NEXT_WRITER,
        AWAIT_WRITER,
        AWAIT_REFERENCES
    }

    /** One more than the index of the op, so that zero means none. */
    private final Local op = local("op");

    /** 0 for the creator, and then the entries that the lookup may find. */
    private final Local nth = local("nth");

    private final Subject writer;
    private final TmrRuntime tmr;
    private final Plan plan;
    private final int[][] entries;

    DataAccess(Frame frame, TmrRuntime tmr) {
        super(frame, "access", Step.values());
        this.tmr = tmr;
        writer = subject(tmr.run.taskName());
        plan = tmr.run.plan();
        List<Op> ops = plan.graph().ops();
        entries = new int[ops.size()][];
        for (int at = 0; at < entries.length; at++) {
            if (ops.get(at) instanceof Op.Access) {
                entries[at] = plan.entriesFoundBy(at);
            }
        }
    }

    DataAccess of(int at) {
        op.set(at + 1L);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int w = writer.get();
        return switch (step) {
            case THEN_NEXT_WRITER -> nextWriter();
            case AWAIT_WRITER -> {
                if (tmr.state.load(w).compareTo(TmrRuntime.State.COMPLETED) < 0) {
                    yield awaitOrAbort(step);
                }
                yield access().writes() ? Step.AWAIT_REFERENCES : Step.THEN_NEXT_WRITER;
            }
            case AWAIT_REFERENCES -> {
                int ofScope = tmr.scopes.endsAt(w) > at() ? 1 : 0;
                yield tmr.references.load(w) > ofScope ? awaitOrAbort(step) : Step.THEN_NEXT_WRITER;
            }
        };
    }

    /** Only this thread changes the map, so its lookup is no step. */
    private Step nextWriter() {
        int[] candidates = entries[at()];
        while (nth.get() <= candidates.length) {
            int entry = nth.next() - 1;
            int found = entry < 0
                    ? plan.creator(access().tensor())
                    : tmr.map.isLive(candidates[entry]) ? plan.entryOwner(candidates[entry]) : -1;
            if (found >= 0) {
                writer.set(found);
                return Step.AWAIT_WRITER;
            }
        }
        return done();
    }

    private Step awaitOrAbort(Step step) {
        return tmr.chip.stop().isSet() ? done(Orchestrator.ABORT) : await(step);
    }

    private int at() {
        return op.get() - 1;
    }

    private Op.Access access() {
        return (Op.Access) plan.graph().ops().get(at());
    }

    boolean isUnderWay() {
        return op.isSet();
    }

    /** The link of a wait-for chain from a task that is not submitted meanwhile. */
    Wait linkFrom(int task) {
        int w = writer.get();
        int next = tmr.isComplete(w) ? holderOf(w) : w;
        return Wait.on(
                next,
                tmr.run.mention(task),
                " is not submitted until ",
                access(),
                " returns, which waits for ",
                next == w || next == Wait.END
                        ? tmr.run.mention(w)
                        : Phrase.of(tmr.run.mention(next), " to let go of ", tmr.run.mention(w)),
                ".");
    }

    private int holderOf(int producer) {
        int held = tmr.wires.nextOut(producer, 0, Wires.HELD);
        while (held != Wires.NONE && tmr.isComplete(tmr.wires.consumer(producer, held))) {
            held = tmr.wires.nextOut(producer, held + 1, Wires.HELD);
        }
        return held == Wires.NONE ? Wait.END : tmr.wires.consumer(producer, held);
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return Phrase.of(
                step == Step.AWAIT_WRITER ? "" : "the consumers of ",
                tmr.run.mention(writer.get()),
                " to complete, in ",
                access());
    }
}
