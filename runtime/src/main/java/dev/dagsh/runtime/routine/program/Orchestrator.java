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
public final class Orchestrator extends Routine<Orchestrator.Step> implements Op.Visitor<RuntimeException> {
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
     * @param access takes the index of a {@code get} or {@code put} among the ops
     */
    public record Duties(
            @Nullable Routine<?> boot,
            IntFunction<Routine<?>> submit,
            MapWalk map,
            IntFunction<Routine<?>> dropScopeReference,
            Routine<?> end,
            IntFunction<@Nullable Routine<?>> access) {
        /** For a runtime that takes no {@code get} or {@code put}. */
        public Duties(
                @Nullable Routine<?> boot,
                IntFunction<Routine<?>> submit,
                MapWalk map,
                IntFunction<Routine<?>> dropScopeReference,
                Routine<?> end) {
            this(boot, submit, map, dropScopeReference, end, op -> null);
        }
    }

    private final Local op = local("op");
    private final Local ended = local("ended");
    private final List<Op> ops;
    private final Scopes scopes;
    private final Duties duties;

    /** The answer of the op just visited. It does not outlast the step. */
    private Step next = Step.THEN_NEXT_OP;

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
                if (at == ops.size()) {
                    yield Step.THEN_END_SCOPE;
                }
                ops.get(at).accept(this);
                yield next;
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

    @Override
    public void submit(Op.Submit submit) {
        next = call(duties.submit().apply(submit.task()), Step.THEN_AFTER_OP);
    }

    @Override
    public void beginScope(Op.BeginScope scope) {
        next = nextOp();
    }

    @Override
    public void endScope() {
        next = Step.THEN_END_SCOPE;
    }

    @Override
    public void nextRun() {
        next = Step.THEN_END_SCOPE;
    }

    @Override
    public void access(Op.Access access) {
        next = call(duties.access().apply(op.get()), Step.THEN_AFTER_OP);
    }

    @Override
    public void mapInsert(Op.MapInsert insert) {
        editMap();
    }

    @Override
    public void mapErase(Op.MapErase erase) {
        editMap();
    }

    private void editMap() {
        next = call(duties.map().of(op.get(), Subject.NONE), Step.THEN_AFTER_OP);
    }

    private Step nextOp() {
        return op.next() == ops.size() ? handOver(duties.end()) : Step.THEN_NEXT_OP;
    }
}
