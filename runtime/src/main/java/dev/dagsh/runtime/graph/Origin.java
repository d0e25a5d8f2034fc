package dev.dagsh.runtime.graph;

import java.util.List;
import java.util.StringJoiner;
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

    /** An id as people read it: ring 1, local id 7 is {@code r1t7}. */
    public static String nameOf(long id) {
        return "r" + (id >>> 32) + "t" + (id & 0xFFFF_FFFFL);
    }
}
