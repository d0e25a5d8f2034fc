package dev.dagsh.runtime.graph;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Does to a builder what another graph's ops did to theirs. */
public final class Copier implements Op.Visitor<RuntimeException> {
    private final GraphBuilder copy;
    private final IntFunction<@Nullable Task> tasks;

    /** @param tasks what to submit for each task's number, or null for nothing */
    public Copier(GraphBuilder copy, IntFunction<@Nullable Task> tasks) {
        this.copy = copy;
        this.tasks = tasks;
    }

    public Graph copy(List<Op> ops) {
        ops.forEach(op -> op.accept(this));
        return copy.build();
    }

    @Override
    public void submit(Op.Submit op) {
        Task task = tasks.apply(op.task());
        if (task != null) {
            copy.submit(task);
        }
    }

    @Override
    public void beginScope(Op.BeginScope op) {
        copy.beginScope(op.manual());
    }

    @Override
    public void endScope() {
        copy.endScope();
    }

    @Override
    public void nextRun() {
        copy.nextRun();
    }

    @Override
    public void access(Op.Access op) {
        copy.access(op);
    }

    @Override
    public void mapInsert(Op.MapInsert op) {
        copy.mapInsert(op.view(), op.owner(), op.run());
    }

    @Override
    public void mapErase(Op.MapErase op) {
        copy.mapErase(op.tensor(), op.owner(), op.run());
    }
}
