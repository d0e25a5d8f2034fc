package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.graph.Op;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/** Which scope holds each task, and where in the program it lets go. */
public final class Scopes {
    private final byte[] depth;
    private final int[] submittedAt;
    private final int[] endsAt;
    private final int[] firstEnded;
    private final IntArrayList ended = new IntArrayList();

    public Scopes(RunContext run) {
        List<Op> ops = run.plan().graph().ops();
        depth = new byte[run.tasks()];
        submittedAt = new int[run.tasks()];
        endsAt = new int[run.tasks()];
        firstEnded = new int[ops.size() + 2];
        IntArrayList held = new IntArrayList();
        IntArrayList scopeStarts = new IntArrayList();
        for (int at = 0; at < ops.size(); at++) {
            Op op = ops.get(at);
            if (op instanceof Op.Submit submit) {
                depth[submit.task()] = (byte) scopeStarts.size();
                submittedAt[submit.task()] = at;
                held.add(submit.task());
            } else if (op instanceof Op.BeginScope) {
                scopeStarts.push(held.size());
            } else if (op instanceof Op.EndScope) {
                end(held, scopeStarts.popInt(), at);
            } else if (op instanceof Op.NextRun && !run.onChip()) {
                end(held, 0, at);
            }
            firstEnded[at + 1] = ended.size();
        }
        end(held, 0, ops.size());
        firstEnded[ops.size() + 1] = ended.size();
    }

    private void end(IntArrayList held, int from, int at) {
        for (int i = from; i < held.size(); i++) {
            endsAt[held.getInt(i)] = at;
            ended.add(held.getInt(i));
        }
        held.size(from);
    }

    /** How many scopes are open around the task. */
    public int depth(int task) {
        return depth[task];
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
