package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Promises;
import dev.dagsh.runtime.graph.RecordedEdge;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.TensorMap;
import dev.dagsh.runtime.tensor.View;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the buffers whose order the user took charge of. A capture does not say which were {@code manual-dep}, but
 * they show: a read follows a write in automatic scopes, and yet no TensorMap edge was recorded on the address. A file
 * saved from a built graph marks them, unless it is an older one. That has one edge for each pair of tasks, so there it
 * is no sign if the two have an edge of another kind.
 */
final class OptOuts {
    private OptOuts() {}

    /** Which tensors inference is relied on to order. Refuses a capture that lacks views. */
    static Predicate<Tensor> trusted(Promises promises) {
        Capture capture = promises.graph().capture();
        if (capture == null) {
            return tensor -> !promises.isManual(tensor);
        }
        ExactOverlap overlap = new ExactOverlap();
        Set<Long> optedOut = addresses(
                promises, capture, (read, write) -> overlap.between(read, write) == ExactOverlap.Answer.SHARED);
        return tensor -> !optedOut.contains(capture.address(tensor));
    }

    /** The opted-out addresses. {@code follows} may narrow down which of the entries that a lookup finds count. */
    static Set<Long> addresses(Promises promises, Capture capture, BiPredicate<View, View> follows) {
        List<Task> tasks = promises.graph().tasks();
        if (!capture.hasViews()) {
            throw new BadInputException(
                    "this capture does not record every task's arguments (\"args\"), so dagsh cannot"
                            + " tell what they read and write; capture the run again with a newer runtime");
        }
        if (capture.marksManualDep()) {
            return promises.graph().tensors().stream()
                    .filter(Tensor::manualDep)
                    .map(capture::address)
                    .collect(Collectors.toSet());
        }
        Set<Long> settled = withTensorMapEdges(tasks, capture);
        Set<Long> optedOut = new HashSet<>();
        Map<Long, Integer> keys = new HashMap<>();
        TensorMap writes = new TensorMap();
        List<View> written = new ArrayList<>();
        IntArrayList writers = new IntArrayList();
        IntArrayList found = new IntArrayList();
        for (int task = 0; task < tasks.size(); task++) {
            List<Argument> arguments =
                    promises.isManual(task) ? List.of() : tasks.get(task).arguments();
            int earlierWrites = written.size();
            int[] joined = capture.mergedEdges() ? promises.promised(task) : new int[0];
            IntPredicate lacksEdge = at -> at < earlierWrites && Arrays.binarySearch(joined, writers.getInt(at)) < 0;
            for (Argument argument : arguments) {
                View view = argument.view();
                Long address = capture.address(view.tensor());
                if (settled.contains(address) || view.isEmpty()) {
                    continue;
                }
                int key = keys.computeIfAbsent(address, unseen -> keys.size());
                if (argument.tag().reads()) {
                    writes.lookup(key, view, found);
                    if (found.intStream().anyMatch(lacksEdge.and(at -> follows.test(view, written.get(at))))) {
                        optedOut.add(address);
                        settled.add(address);
                    }
                }
                if (argument.tag().writes()) {
                    if (capture.mergedEdges()) {
                        writes.removeCovered(key, view, found);
                    }
                    writes.insert(key, view, written.size());
                    written.add(view);
                    writers.add(task);
                }
            }
        }
        return optedOut;
    }

    private static Set<Long> withTensorMapEdges(List<Task> tasks, Capture capture) {
        Set<Long> addresses = new HashSet<>();
        for (Task task : tasks) {
            Origin origin = task.origin();
            for (RecordedEdge edge : origin == null ? List.<RecordedEdge>of() : origin.edges()) {
                View view = edge.consumed();
                if (edge.source() == Edge.Source.TENSORMAP && view != null) {
                    addresses.add(capture.address(view.tensor()));
                }
            }
        }
        return addresses;
    }
}
