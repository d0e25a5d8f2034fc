package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A fingerprint of all in a graph that bears on a run. Stored results hold it, so it must never change. */
final class GraphHash implements Op.Visitor<RuntimeException> {
    private final Graph graph;
    private long state = 0x6461677368L;

    private GraphHash(Graph graph) {
        this.graph = graph;
    }

    static String of(Graph graph) {
        GraphHash hash = new GraphHash(graph);
        graph.declaredTensors().forEach(hash::add);
        graph.ops().forEach(op -> op.accept(hash));
        return HexFormat.of().toHexDigits(hash.state);
    }

    @Override
    public void submit(Op.Submit op) {
        add("task").add(graph.tasks().get(op.task()));
    }

    @Override
    public void beginScope(Op.BeginScope op) {
        add("begin").add(op.manual());
    }

    @Override
    public void endScope() {
        add("end");
    }

    @Override
    public void nextRun() {
        add("next");
    }

    @Override
    public void access(Op.Access op) {
        add(op.verb()).add(op.view());
    }

    @Override
    public void mapInsert(Op.MapInsert op) {
        add("insert").add(op.owner()).add(op.run()).add(op.view());
    }

    @Override
    public void mapErase(Op.MapErase op) {
        add("erase").add(op.owner()).add(op.run()).add(op.tensor().name());
    }

    private void add(Task task) {
        add(task.name()).add(task.lanes()).add(task.blocks()).add(task.durationNanos());
        add(task.syncStart()).add(task.earlyResolve()).add(task.fails()).add(task.deferred());
        add(task.waitsFor()).add(task.arguments().size()).add(task.after().size());
        task.arguments().forEach(argument -> add(argument.tag().option()).add(argument.view()));
        task.after().forEach(this::add);
        add(task.workers().size());
        task.workers().forEach(worker -> add((long) worker));
        task.kept().forEach(use -> add(use.option().key()).add(use.text()));
        Origin origin = task.origin();
        if (origin != null) {
            origin.edges().forEach(edge -> add(edge.from()).add(edge.retains()));
        }
    }

    private void add(Tensor tensor) {
        add(tensor.manualDep()).add(tensor.whole());
    }

    private void add(View view) {
        add(view.tensor().name()).add(view.dtype().captureName()).add(view.version());
        add(view.offset()).add(view.rank());
        for (int axis = 0; axis < view.rank(); axis++) {
            add(view.size(axis)).add(view.stride(axis));
        }
    }

    private GraphHash add(@Nullable String text) {
        if (text == null) {
            return add(-1);
        }
        for (int i = 0; i < text.length(); i++) {
            add((long) text.charAt(i));
        }
        return add(text.length());
    }

    private GraphHash add(boolean flag) {
        return add(flag ? 1 : 0);
    }

    private GraphHash add(long value) {
        long mixed = (state + 0x9E3779B97F4A7C15L + value) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 29)) * 0x94D049BB133111EBL;
        state = mixed ^ (mixed >>> 32);
        return this;
    }
}
