package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.settings.Settings;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/** Which scope holds each task, and where in the program it lets go. */
public final class Scopes {
    private final byte[] depth;
    private final int[] submittedAt;
    private final int[] endsAt;
    private final int[] firstEnded;
    private final IntArrayList ended = new IntArrayList();
    private int deepest;

    public Scopes(RunContext run) {
        this(run.plan().graph(), run.onChip());
    }

    public Scopes(Graph graph, boolean onChip) {
        List<Op> ops = graph.ops();
        depth = new byte[graph.tasks().size()];
        submittedAt = new int[depth.length];
        endsAt = new int[depth.length];
        firstEnded = new int[ops.size() + 2];
        Walk walk = new Walk(onChip);
        for (; walk.at < ops.size(); walk.at++) {
            ops.get(walk.at).accept(walk);
            firstEnded[walk.at + 1] = ended.size();
        }
        walk.end(0);
        firstEnded[ops.size() + 1] = ended.size();
    }

    private final class Walk implements Op.Visitor<RuntimeException> {
        private final IntArrayList held = new IntArrayList();
        private final IntArrayList scopeStarts = new IntArrayList();
        private final boolean onChip;
        private int at;

        Walk(boolean onChip) {
            this.onChip = onChip;
        }

        @Override
        public void submit(Op.Submit op) {
            depth[op.task()] = (byte) scopeStarts.size();
            submittedAt[op.task()] = at;
            held.add(op.task());
        }

        @Override
        public void beginScope(Op.BeginScope op) {
            scopeStarts.push(held.size());
            deepest = Math.max(deepest, scopeStarts.size());
        }

        @Override
        public void endScope() {
            end(scopeStarts.popInt());
        }

        @Override
        public void nextRun() {
            if (!onChip) {
                end(0);
            }
        }

        @Override
        public void access(Op.Access op) {}

        @Override
        public void mapInsert(Op.MapInsert op) {}

        @Override
        public void mapErase(Op.MapErase op) {}

        void end(int from) {
            for (int i = from; i < held.size(); i++) {
                endsAt[held.getInt(i)] = at;
                ended.add(held.getInt(i));
            }
            held.size(from);
        }
    }

    /** How many scopes are open around the task. */
    public int depth(int task) {
        return depth[task];
    }

    /** The most scopes that are ever open. */
    public int deepest() {
        return deepest;
    }

    /** On tmr, depth picks the ring, and deeper scopes share the last. */
    public int ring(int task) {
        return Math.min(depth(task), Settings.RINGS - 1);
    }

    /** The index of the op that submits the task. */
    public int submittedAt(int task) {
        return submittedAt[task];
    }

    /** The index of the op that ends the task's scope. One past the last op is the end of the program. */
    public int endsAt(int task) {
        return endsAt[task];
    }

    /** How many tasks the op lets go of. */
    public int endedCount(int op) {
        return firstEnded[op + 1] - firstEnded[op];
    }

    public int ended(int op, int nth) {
        return ended.getInt(firstEnded[op] + nth);
    }
}
