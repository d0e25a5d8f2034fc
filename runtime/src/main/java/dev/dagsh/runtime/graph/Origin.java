package dev.dagsh.runtime.graph;

import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a capture recorded of a task, beyond its options.
 *
 * @param id the real runtime's unsigned task id
 * @param kernelIds the kernels on the AIC and the two AIVs, -1 where unused; empty if the file has none
 * @param blocksRecorded whether the file gave the number of blocks
 * @param positions for each of the task's arguments, its {@code idx} in the file
 * @param outputs the {@code idx} of each OUTPUT, which has no view and so is not among the arguments
 * @param edges the recorded edges that end at the task, in the file's order
 */
public record Origin(
        long id,
        List<Integer> kernelIds,
        @Nullable String kernelName,
        boolean blocksRecorded,
        List<Integer> positions,
        List<Integer> outputs,
        List<RecordedEdge> edges) {

    /** On hbg, the bits from here up say what an id is of: a task, a node or a parameter. */
    private static final int KIND_SHIFT = 62;

    private static final Pattern AS_IF_ON_A_RING = Pattern.compile("r(\\d{10})t(\\d{1,10})");

    public Origin {
        kernelIds = List.copyOf(kernelIds);
        positions = List.copyOf(positions);
        outputs = List.copyOf(outputs);
        edges = List.copyOf(edges);
    }

    String kernelLabel() {
        if (kernelName != null) {
            return kernelName;
        }
        StringJoiner used = new StringJoiner("+").setEmptyValue("dummy");
        for (int lane = 0; lane < kernelIds.size(); lane++) {
            int kernel = kernelIds.get(lane);
            if (kernel >= 0 && kernelIds.indexOf(kernel) == lane) {
                used.add("kernel" + kernel);
            }
        }
        return used.toString();
    }

    /** The same with a name for its kernel. */
    public Origin ofKernel(String name) {
        return new Origin(id, kernelIds, name, blocksRecorded, positions, outputs, edges);
    }

    public Origin with(List<RecordedEdge> changed) {
        return new Origin(id, kernelIds, kernelName, blocksRecorded, positions, outputs, changed);
    }

    /** An id as people read it: ring 1, local id 7 is {@code r1t7}; node 5 of the graph of task 3 is {@code g3t5}. */
    public static String nameOf(long id) {
        return (isNode(id) ? "g" + parentOf(id) : "r" + (id >>> Integer.SIZE)) + "t" + (id & 0xFFFF_FFFFL);
    }

    /** Today's name for a node that an earlier release named as if it had a ring. Any other name stays. */
    static String renamed(String name) {
        Matcher parts = AS_IF_ON_A_RING.matcher(name);
        long id = parts.matches() ? Long.parseLong(parts.group(1)) << Integer.SIZE | Long.parseLong(parts.group(2)) : 0;
        return isNode(id) ? nameOf(id) : name;
    }

    /** Whether an id is hbg's, of a node of a recorded graph. */
    public static boolean isNode(long id) {
        return id >>> KIND_SHIFT == 1;
    }

    /** The id of the task that replays a node's graph. */
    public static long parentOf(long node) {
        return (node & ((1L << KIND_SHIFT) - 1)) >>> Integer.SIZE;
    }

    /** Whether an id is tmr's, of a task past the first ring. */
    public static boolean hasRing(long id) {
        return id >>> KIND_SHIFT == 0 && id >>> Integer.SIZE != 0;
    }
}
