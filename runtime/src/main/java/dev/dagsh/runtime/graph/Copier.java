package dev.dagsh.runtime.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Does to a builder what another graph's ops did to theirs. */
public final class Copier implements Op.Visitor<RuntimeException> {
    private final GraphBuilder copy;
    private final IntFunction<Task> tasks;

    /** @param tasks what to submit for each task's number */
    public Copier(GraphBuilder copy, IntFunction<Task> tasks) {
        this.copy = copy;
        this.tasks = tasks;
    }

    public Graph copy(List<Op> ops) {
        ops.forEach(op -> op.accept(this));
        return copy.build();
    }

    @Override
    public void submit(Op.Submit op) {
        copy.submit(tasks.apply(op.task()));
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

    /** The ops that pass the test, less the scopes that then hold nothing. */
    public static List<Op> filter(List<Op> all, Predicate<Op> keeps) {
        List<Op> ops = new ArrayList<>();
        for (Op op : all) {
            if (op instanceof Op.EndScope && !ops.isEmpty() && ops.get(ops.size() - 1) instanceof Op.BeginScope) {
                ops.remove(ops.size() - 1);
            } else if (keeps.test(op)) {
                ops.add(op);
            }
        }
        return ops;
    }
}
