package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Plan;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What comes before what on one rank, by the index of each op. Tasks have their promised edges. A {@code get} or
 * {@code put} comes after what it waits for, and before all that is submitted later. On hbg, one that would have to wait
 * is refused.
 */
public final class OpOrder {
    private static final int[] NONE = {};

    private final List<Op> ops;
    private final int[] opOfTask;
    private final int[][] before;

    public OpOrder(Plan plan) {
        ops = plan.graph().ops();
        opOfTask = new int[plan.graph().tasks().size()];
        before = new int[ops.size()][];
        Map<Integer, IntList> holders = new HashMap<>();
        boolean tracksHolders = ops.stream().anyMatch(op -> op instanceof Op.Access access && access.writes());
        int lastCall = -1;
        for (int at = 0; at < before.length; at++) {
            IntStream tasks = null;
            if (ops.get(at) instanceof Op.Submit submit) {
                opOfTask[submit.task()] = at;
                tasks = IntStream.of(plan.promised(submit.task()));
                for (int producer : tracksHolders ? plan.producers(submit.task()) : NONE) {
                    if (plan.retains(submit.task(), producer)) {
                        holders.computeIfAbsent(producer, unused -> new IntArrayList())
                                .add(submit.task());
                    }
                }
            } else if (ops.get(at) instanceof Op.Access access) {
                tasks = IntStream.of(plan.writersFoundBy(at))
                        .flatMap(writer -> IntStream.concat(
                                IntStream.of(writer),
                                access.writes()
                                        ? holders.getOrDefault(writer, IntList.of())
                                                .intStream()
                                        : IntStream.empty()));
            }
            before[at] = tasks == null
                    ? NONE
                    : IntStream.concat(tasks.map(this::opOf), IntStream.of(lastCall))
                            .filter(op -> op >= 0)
                            .toArray();
            lastCall = ops.get(at) instanceof Op.Access ? at : lastCall;
        }
    }

    public int size() {
        return before.length;
    }

    public Op op(int at) {
        return ops.get(at);
    }

    public int opOf(int task) {
        return opOfTask[task];
    }

    /** The task that an op submits, or -1. */
    public int taskOf(int at) {
        return ops.get(at) instanceof Op.Submit submit ? submit.task() : -1;
    }

    /** The ops that it follows directly. The array must not be changed. */
    public int[] before(int at) {
        return before[at];
    }

    /** The op itself, and all that it comes after, back as far as {@code oldest}. */
    public BitSet upTo(int at, int oldest) {
        BitSet found = new BitSet();
        found.set(at);
        for (int op = at; op >= oldest; op = found.previousSetBit(op - 1)) {
            for (int earlier : before[op]) {
                found.set(earlier);
            }
        }
        return found;
    }

    /** The op itself, and all that comes after it, as far as {@code newest}. */
    public BitSet from(int at, int newest) {
        BitSet found = new BitSet();
        found.set(at);
        for (int op = at + 1; op <= newest; op++) {
            for (int earlier : before[op]) {
                if (found.get(earlier)) {
                    found.set(op);
                    break;
                }
            }
        }
        return found;
    }
}
