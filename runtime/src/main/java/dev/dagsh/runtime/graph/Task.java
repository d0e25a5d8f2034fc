package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.runtime.machine.Rank;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One submit.
 *
 * @param after the names of the earlier tasks that it waits for explicitly
 * @param lanes the cores of a block: bit 0 is the AIC, bits 1 and 2 the two AIVs
 * @param workers on the host, the worker or group that it is pinned to; empty if any will do
 * @param waitsFor the task that must have run before this one's kernel can finish
 * @param kept the options that have no component of their own, and are set: see {@link TaskOption}
 * @param origin what a capture recorded of it; null for a task that was built
 */
public record Task(
        String name,
        List<Argument> arguments,
        List<String> after,
        Shape on,
        int lanes,
        int blocks,
        boolean syncStart,
        boolean earlyResolve,
        long durationNanos,
        List<Integer> workers,
        boolean fails,
        boolean deferred,
        @Nullable String waitsFor,
        List<TaskOption.Use> kept,
        @Nullable Kernel kernel,
        @Nullable Origin origin) {

    public static final int MAX_BLOCKS = 32_767;
    public static final long DEFAULT_DURATION_NANOS = 1_000;

    private static final Pattern NUMBER = Pattern.compile("\\d+");

    public Task {
        if (name.isBlank() || name.contains(",")) {
            throw new BadInputException("'" + name + "' cannot name a task; use some text without a comma");
        }
        if (blocks < 1 || blocks > MAX_BLOCKS) {
            throw new BadInputException("a task has 1 to 32,767 blocks, not " + blocks);
        }
        if (durationNanos < 0) {
            throw new BadInputException("a task's duration cannot be negative");
        }
        if (workers.size() > 1 && new HashSet<>(workers).size() < workers.size()) {
            throw new BadInputException("the group " + workers + " names a worker twice");
        }
        if (!workers.isEmpty() && workers.stream().anyMatch(worker -> worker < 0)) {
            throw new BadInputException("workers count from 0, so " + workers + " cannot be");
        }
        if (name.equals(waitsFor)) {
            throw new BadInputException("task " + name + " cannot wait for itself");
        }
        if (origin != null && origin.positions().size() != arguments.size()) {
            throw new BadInputException("a captured task keeps its recorded arguments; to order it, use --after");
        }
        for (TaskOption.Use use : kept) {
            if (on == Shape.DUMMY && use.option().isInKernel()) {
                throw new BadInputException(name + " is a dummy, and has no kernel to take --"
                        + use.option().key() + "; use --on aiv");
            }
        }
        arguments = List.copyOf(arguments);
        after = List.copyOf(after.size() > 1 ? new LinkedHashSet<>(after) : after);
        workers = List.copyOf(workers);
        kept = List.copyOf(kept);
    }

    /** Starts a task of one {@code aiv} block of 1 µs. */
    public static TaskBuilder builder(String name) {
        return new TaskBuilder(name);
    }

    public TaskBuilder toBuilder() {
        return new TaskBuilder(this);
    }

    /** The text of an option that is among the {@link #kept}, or null if it is not set. */
    public @Nullable String option(TaskOption option) {
        for (TaskOption.Use use : kept) {
            if (use.option() == option) {
                return use.text();
            }
        }
        return null;
    }

    public boolean uses(Shape coreType) {
        return (lanes & (coreType == Shape.AIC ? 0b001 : 0b110)) != 0;
    }

    /** The ranks that it exists on, ascending; empty if it does on all. */
    public List<Integer> ranks() {
        String list = option(TaskOption.RANK);
        return list == null
                ? List.of()
                : Stream.of(list.split(",", -1)).map(Integer::valueOf).toList();
    }

    public boolean isOn(int rank) {
        return option(TaskOption.RANK) == null || ranks().contains(rank);
    }

    /** Its name, less the {@code @R} of a task that a folder of ranks gave to rank R alone. */
    public String nameOnAnyRank() {
        String suffix = "@" + option(TaskOption.RANK);
        return option(TaskOption.RANK) != null && name.endsWith(suffix)
                ? name.substring(0, name.length() - suffix.length())
                : name;
    }

    /** Each block's signals and waits, in the order in which it takes them. */
    public List<CounterUse> counterUses() {
        List<CounterUse> uses = new ArrayList<>(0);
        for (TaskOption.Use use : kept) {
            if (use.option() == TaskOption.SIGNAL) {
                uses.add(CounterUse.signal(use.text()));
            } else if (use.option() == TaskOption.WAIT) {
                uses.add(CounterUse.await(use.text()));
            }
        }
        return uses;
    }

    public boolean hasWait() {
        return option(TaskOption.WAIT) != null;
    }

    public @Nullable Barrier barrier() {
        String kind = option(TaskOption.BARRIER);
        return kind == null ? null : Spelling.choose("barrier", kind, Barrier.values());
    }

    /** Whether a predicate decides if it is dispatched. A dummy ignores one. */
    public boolean hasPredicate() {
        return on != Shape.DUMMY && (option(TaskOption.IF) != null || option(TaskOption.SKIPPED) != null);
    }

    public boolean isSkipped() {
        return on != Shape.DUMMY && option(TaskOption.SKIPPED) != null;
    }

    /** What a chip makes of it: if it is skipped, a dummy that does nothing. */
    public Task asDispatched() {
        return isSkipped()
                ? toBuilder()
                        .on(Shape.DUMMY)
                        .counterUses(List.of())
                        .keep(TaskOption.BARRIER, null)
                        .fails(false)
                        .deferred(false)
                        .waitsFor(null)
                        .kernel(null)
                        .build()
                : this;
    }

    /** The same task, with its own name and those that it refers to changed. */
    public Task renamed(UnaryOperator<String> names) {
        return toBuilder()
                .name(names.apply(name))
                .withoutAfter()
                .after(after.stream().map(names).toList())
                .notAfter(notAfter().stream().map(names).toList())
                .waitsFor(waitsFor == null ? null : names.apply(waitsFor))
                .build();
    }

    /** The same task in a graph that has only some of the others. */
    public Task among(Predicate<String> stays) {
        return toBuilder()
                .withoutAfter()
                .after(after.stream().filter(stays).toList())
                .notAfter(notAfter().stream().filter(stays).toList())
                .waitsFor(waitsFor != null && stays.test(waitsFor) ? waitsFor : null)
                .origin(
                        origin == null
                                ? null
                                : origin.with(origin.edges().stream()
                                        .filter(edge -> stays.test(edge.from()))
                                        .toList()))
                .build();
    }

    /** The producers whose recorded or inferred edges it goes without. One that is in {@link #after} keeps that edge. */
    public List<String> notAfter() {
        String names = option(TaskOption.NOT_AFTER);
        return names == null ? List.of() : List.of(names.split(",", -1));
    }

    /** Those of a capture's edges into it that have not been taken out. */
    public List<RecordedEdge> recordedEdges() {
        Set<String> dropped = new HashSet<>(notAfter());
        List<RecordedEdge> all = origin == null ? List.of() : origin.edges();
        return dropped.isEmpty()
                ? all
                : all.stream().filter(edge -> !dropped.contains(edge.from())).toList();
    }

    /** The name of its kernel, if it was given one, or a capture's name map does. */
    public @Nullable String kernelName() {
        String given = option(TaskOption.KERNEL);
        return given != null || origin == null ? given : origin.kernelName();
    }

    /**
     * What it has in common with other tasks of the same work. In a capture that is its kernel's name, or failing that
     * the ids, as in {@code kernel3}. For a built task without {@code --kernel} it is the name with {@code *} for each number.
     */
    public String family() {
        String given = option(TaskOption.KERNEL);
        if (given != null) {
            return given;
        }
        if (origin == null || origin.kernelIds().isEmpty()) {
            return NUMBER.matcher(name).replaceAll("*");
        }
        return origin.kernelLabel();
    }

    /** The name to show: {@code r1t7 (q_proj)} where the kernel's name is known. */
    public String label() {
        String kernelName = kernelName();
        return kernelName == null ? name : name + " (" + kernelName + ")";
    }

    /** The same on one of several ranks: {@code r1t7@1 (q_proj)}. */
    public String label(Rank rank) {
        return rank.mark(name) + label().substring(name.length());
    }

    /** The tensors that the runtime allocates for it. Each is also an argument, tagged {@link Tag#ALLOC}. */
    public List<Tensor> allocations() {
        List<Tensor> allocations = new ArrayList<>(0);
        for (Argument argument : arguments) {
            if (argument.tag() == Tag.ALLOC) {
                allocations.add(argument.view().tensor());
            }
        }
        return allocations;
    }
}
