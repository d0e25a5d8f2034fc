package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Goes through the graph's program in order: submits, map edits and the ends of scopes. */
public final class Orchestrator extends Routine<Orchestrator.Step> {
    /** The steps, none of which a trace shows. */
    public enum Step {
        THEN_START,
        THEN_NEXT_OP,
        THEN_END_SCOPE,
        THEN_AFTER_OP
    }

    /** The result of a routine after which the run takes no more of the program. */
    public static final int ABORT = -1;

    /**
     * How one runtime does each part.
     *
     * @param end runs last, whether or not the program was aborted
     */
    public record Duties(
            @Nullable Routine<?> boot,
            IntFunction<Routine<?>> submit,
            MapWalk map,
            IntFunction<Routine<?>> dropScopeReference,
            Routine<?> end) {}

    private final Local op = local("op");
    private final Local ended = local("ended");
    private final List<Op> ops;
    private final Scopes scopes;
    private final Duties duties;

    public Orchestrator(Frame frame, RunContext run, Scopes scopes, Duties duties) {
        super(frame, "program", Step.values());
        this.scopes = scopes;
        this.duties = duties;
        ops = run.plan().graph().ops();
    }

    @Override
    protected Step advance(Step step) {
        int at = op.get();
        return switch (step) {
            case THEN_START -> call(duties.boot(), Step.THEN_NEXT_OP);
            case THEN_NEXT_OP -> {
                if (at < ops.size() && ops.get(at) instanceof Op.Submit submit) {
                    yield call(duties.submit().apply(submit.task()), Step.THEN_AFTER_OP);
                }
                yield scopes.endedCount(at) > 0
                        ? Step.THEN_END_SCOPE
                        : call(duties.map().of(at, Subject.NONE), Step.THEN_AFTER_OP);
            }
            case THEN_END_SCOPE -> {
                if (ended.get() < scopes.endedCount(at)) {
                    yield call(duties.dropScopeReference().apply(scopes.ended(at, ended.next())), step);
                }
                ended.set(0);
                yield nextOp();
            }
            case THEN_AFTER_OP -> result() == ABORT ? handOver(duties.end()) : nextOp();
        };
    }

    private Step nextOp() {
        return op.next() == ops.size() ? handOver(duties.end()) : Step.THEN_NEXT_OP;
    }
}
