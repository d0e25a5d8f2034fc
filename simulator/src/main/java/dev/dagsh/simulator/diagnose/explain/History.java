package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Step;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A run's steps, each with the steps that wrote what it found. Spinning is left out. So is the early part of a long run,
 * but for the steps that the caller wants whenever they came.
 */
final class History {
    private static final int MOST_STEPS = 20_000;
    /** In an actor's own steps. */
    private static final int SOON = 6;

    /** A step in its place. Two are equal only if they are the same. */
    static final class Node {
        final Step step;
        final boolean isPoll;
        private final int[] cells;
        /** For each of those, the number of the step that had last changed it; 0 if none had. */
        private final long[] changedAt;

        /** The pooled cells that it read before the run had written them. */
        final IntSet unwritten = new IntArraySet(0);

        private int index;
        private @Nullable Node previous;
        private @Nullable Node next;

        private Node(Step step, boolean isPoll, long[] lastChanges) {
            this.step = step;
            this.isPoll = isPoll;
            IntSet touched = new IntRBTreeSet();
            step.reads().forEach(read -> touched.add(read.address()));
            step.writes().forEach(write -> touched.add(write.address()));
            cells = touched.toIntArray();
            changedAt = new long[cells.length];
            Arrays.setAll(changedAt, i -> lastChanges[cells[i]]);
        }

        int index() {
            return index;
        }

        /** Its actor's step before it. */
        @Nullable
        Node previous() {
            return previous;
        }

        /** Its actor's step after it. */
        @Nullable
        Node next() {
            return next;
        }

        /** In address order. The caller must not change them. */
        int[] cells() {
            return cells;
        }

        boolean touches(int address) {
            return Arrays.binarySearch(cells, address) >= 0;
        }

        boolean changes(int address) {
            for (Step.Write write : step.writes()) {
                if (write.address() == address && write.changes()) {
                    return true;
                }
            }
            return false;
        }

        private boolean acts() {
            return !step.writes().isEmpty() || !step.events().isEmpty();
        }

        /** A step that reads only in order to write, as an add does, is no second look. */
        private boolean looksAgain(Node reader, int address) {
            return reads(address)
                    && (step.name().equals(reader.step.name())
                            || step.writes().stream().noneMatch(write -> write.address() == address));
        }

        private boolean onlyReads(int address) {
            return reads(address) && !changes(address);
        }

        boolean reads(int address) {
            for (Step.Read read : step.reads()) {
                if (read.address() == address) {
                    return true;
                }
            }
            return false;
        }
    }

    private final List<Node> nodes = new ArrayList<>();
    private final Map<Long, Node> byNumber = new HashMap<>();
    private final Map<Integer, List<Node>> byCell = new HashMap<>();

    private History() {}

    /** @param marked steps to keep even if they only spin */
    static History of(RecordedRun run, Model model, Predicate<Step> wanted, List<Long> marked) {
        long[] changedAt = new long[model.memory().layout().size()];
        Layout layout = model.memory().layout();
        BitSet written = new BitSet();
        Polls polls = new Polls(model);
        Deque<Node> early = new ArrayDeque<>();
        Deque<Node> late = new ArrayDeque<>();
        run.play(model, step -> {
            Polls.Kind kind = polls.classify(step);
            if (kind == Polls.Kind.SPIN && step.number() < run.result().steps() && !marked.contains(step.number())) {
                return;
            }
            Node node = new Node(step, kind != Polls.Kind.WORK, changedAt);
            step.reads().stream()
                    .mapToInt(Step.Read::address)
                    .filter(address ->
                            !written.get(address) && layout.regionOf(address).kind() == Region.Kind.POOLED)
                    .forEach(node.unwritten::add);
            for (Step.Write write : step.writes()) {
                written.set(write.address());
                changedAt[write.address()] = write.changes() ? step.number() : changedAt[write.address()];
            }
            Node leaving = push(late, node);
            if (leaving != null && (wanted.test(leaving.step) || marked.contains(leaving.step.number()))) {
                push(early, leaving);
            }
        });
        History history = new History();
        Map<Integer, Node> lastOf = new HashMap<>();
        early.forEach(node -> history.add(node, lastOf));
        late.forEach(node -> history.add(node, lastOf));
        return history;
    }

    /** Returns the node that had to make room, if any. */
    private static @Nullable Node push(Deque<Node> window, Node node) {
        window.add(node);
        return window.size() > MOST_STEPS ? window.remove() : null;
    }

    private void add(Node node, Map<Integer, Node> lastOf) {
        node.index = nodes.size();
        node.previous = lastOf.put(node.step.actor(), node);
        if (node.previous != null) {
            node.previous.next = node;
        }
        nodes.add(node);
        byNumber.put(node.step.number(), node);
        for (int address : node.cells()) {
            byCell.computeIfAbsent(address, unused -> new ArrayList<>()).add(node);
        }
    }

    List<Node> nodes() {
        return nodes;
    }

    List<Node> newestFirst() {
        List<Node> reversed = new ArrayList<>(nodes);
        Collections.reverse(reversed);
        return reversed;
    }

    /** Null if that step is left out. */
    @Nullable
    Node numbered(long step) {
        return byNumber.get(step);
    }

    Node last() {
        return nodes.get(nodes.size() - 1);
    }

    List<Node> lastOfEachActor() {
        return nodes.stream().filter(node -> node.next == null).toList();
    }

    /** The step that left the value which this one found in the cell. */
    @Nullable
    Node source(Node node, int address) {
        int at = Arrays.binarySearch(node.cells, address);
        return at < 0 ? null : byNumber.get(node.changedAt[at]);
    }

    /** Under weak memory, the steps whose stores had been made, but that this one's loads did not see. */
    List<Node> missedStores(Node reader) {
        return reader.step.reads().stream()
                .map(Step.Read::missed)
                .filter(Objects::nonNull)
                .map(missed -> byNumber.get(missed.step()))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The next step after this one to change the cell. */
    @Nullable
    Node nextChange(Node node, int address) {
        for (Node later : laterAccesses(node, address)) {
            if (later.changes(address)) {
                return later;
            }
        }
        return null;
    }

    /** Another actor's step that changed what this one had read, before the reader's next step acted on it. */
    @Nullable
    Node overtaker(Node reader, int address) {
        Node next = reader.next;
        if (next == null || next.looksAgain(reader, address) || !next.acts() || !reader.onlyReads(address)) {
            return null;
        }
        Node change = nextChange(reader, address);
        return change != null && change.index < next.index ? change : null;
    }

    boolean isOvertaken(Node reader) {
        return reader.step.reads().stream().anyMatch(read -> overtaker(reader, read.address()) != null);
    }

    /** Another actor's step that changed what this one had read, if the reader never came back to the cell. */
    @Nullable
    Node missedChange(Node reader, int address) {
        boolean isLastLook = reader.onlyReads(address)
                && laterAccesses(reader, address).stream()
                        .noneMatch(later -> later.step.actor() == reader.step.actor());
        return isLastLook ? nextChange(reader, address) : null;
    }

    /** If the step changed the cell and nobody touched it again, the last read of it, unless it acted on that. */
    @Nullable
    Node lookBeforeUnseenChange(Node node, int address) {
        List<Node> accesses = byCell.getOrDefault(address, List.of());
        if (!node.changes(address)
                || accesses.size() < 2
                || !laterAccesses(node, address).isEmpty()) {
            return null;
        }
        Node before = accesses.get(accesses.size() - 2);
        return before.onlyReads(address) && !isSoonAfter(node, before) ? before : null;
    }

    /** Whether the step only sets what its own actor soon clears, or clears what it has just set, as with a lock. */
    boolean isTransient(Node node) {
        return node.step.events().isEmpty()
                && node.step.writes().stream().anyMatch(Step.Write::changes)
                && node.step.writes().stream()
                        .allMatch(write -> write.before() == 0
                                ? undoes(nextChange(node, write.address()), node, write.address())
                                : undoes(node, source(node, write.address()), write.address()));
    }

    private static boolean undoes(@Nullable Node clearing, @Nullable Node setting, int address) {
        return clearing != null
                && isSoonAfter(clearing, setting)
                && clearing.step.writes().stream().anyMatch(write -> write.address() == address && write.after() == 0);
    }

    private static boolean isSoonAfter(Node later, @Nullable Node earlier) {
        Node node = earlier;
        for (int own = 0; node != null && !node.equals(later) && own < SOON; own++) {
            node = node.next;
        }
        return later.equals(node);
    }

    private List<Node> laterAccesses(Node node, int address) {
        List<Node> accesses = byCell.getOrDefault(address, List.of());
        int at = Collections.binarySearch(accesses, node, Comparator.comparingInt(Node::index));
        return at < 0 ? List.of() : accesses.subList(at + 1, accesses.size());
    }
}
