package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a task's options. {@link #build} checks them. */
public final class TaskBuilder {
    private String name;
    private final List<Argument> arguments = new ArrayList<>();
    private final List<String> after = new ArrayList<>();
    private final List<TaskOption.Use> kept = new ArrayList<>();
    private Shape on = Shape.AIV;
    private int lanes = Shape.AIV.lanes();
    private int blocks = 1;
    private boolean syncStart;
    private boolean earlyResolve;
    private long durationNanos = Task.DEFAULT_DURATION_NANOS;
    private List<Integer> workers = List.of();
    private boolean fails;
    private boolean deferred;
    private @Nullable String waitsFor;
    private @Nullable Kernel kernel;
    private @Nullable Origin origin;

    TaskBuilder(String name) {
        this.name = name;
    }

    TaskBuilder(Task task) {
        name = task.name();
        arguments.addAll(task.arguments());
        after.addAll(task.after());
        kept.addAll(task.kept());
        on = task.on();
        lanes = task.lanes();
        blocks = task.blocks();
        syncStart = task.syncStart();
        earlyResolve = task.earlyResolve();
        durationNanos = task.durationNanos();
        workers = task.workers();
        fails = task.fails();
        deferred = task.deferred();
        waitsFor = task.waitsFor();
        kernel = task.kernel();
        origin = task.origin();
    }

    TaskBuilder name(String name) {
        this.name = name;
        return this;
    }

    /** Adds an argument after those already given. */
    public TaskBuilder argument(Tag tag, View view) {
        arguments.add(new Argument(tag, view));
        return this;
    }

    /** Gives a new tag to the arguments that have this view, or adds it if none has. */
    public TaskBuilder retag(Tag tag, View view) {
        Argument retagged = new Argument(tag, view);
        arguments.replaceAll(old -> old.tag() != Tag.ALLOC && old.view().equals(view) ? retagged : old);
        return arguments.contains(retagged) ? this : argument(tag, view);
    }

    public TaskBuilder withoutArguments() {
        arguments.clear();
        return this;
    }

    public TaskBuilder allocate(Tensor tensor) {
        return argument(Tag.ALLOC, tensor.whole());
    }

    /** Adds explicit dependencies to those already given. */
    public TaskBuilder after(Collection<String> producers) {
        after.addAll(producers);
        return this;
    }

    public TaskBuilder after(String... producers) {
        return after(List.of(producers));
    }

    /** Replaces those given before. */
    public TaskBuilder notAfter(Collection<String> producers) {
        return keep(
                TaskOption.NOT_AFTER, producers.isEmpty() ? null : String.join(",", new LinkedHashSet<>(producers)));
    }

    public TaskBuilder withoutAfter() {
        after.clear();
        return this;
    }

    public TaskBuilder on(Shape shape) {
        lanes = shape == on ? lanes : shape.lanes();
        on = shape;
        return this;
    }

    /** Names the very cores of a block, and with them the shape. */
    public TaskBuilder lanes(int lanes) {
        this.on = Shape.ofLanes(lanes);
        this.lanes = lanes;
        return this;
    }

    public TaskBuilder blocks(int blocks) {
        this.blocks = blocks;
        return this;
    }

    public TaskBuilder syncStart(boolean syncStart) {
        this.syncStart = syncStart;
        return this;
    }

    public TaskBuilder earlyResolve(boolean earlyResolve) {
        this.earlyResolve = earlyResolve;
        return this;
    }

    public TaskBuilder durationNanos(long durationNanos) {
        this.durationNanos = durationNanos;
        return this;
    }

    public TaskBuilder workers(List<Integer> workers) {
        this.workers = workers;
        return this;
    }

    public TaskBuilder fails(boolean fails) {
        this.fails = fails;
        return this;
    }

    public TaskBuilder deferred(boolean deferred) {
        this.deferred = deferred;
        return this;
    }

    public TaskBuilder waitsFor(@Nullable String task) {
        this.waitsFor = task;
        return this;
    }

    /** Sets an option that has no method of its own, to a text that has been checked. Null takes it away. */
    public TaskBuilder keep(TaskOption option, @Nullable String text) {
        if (text == null || option.form() != TaskOption.Form.REPEATED) {
            kept.removeIf(use -> use.option() == option);
        }
        if (text != null) {
            kept.add(new TaskOption.Use(option, text));
            kept.sort(Comparator.comparing(TaskBuilder::place));
        }
        return this;
    }

    /** Replaces its signals and waits. */
    public TaskBuilder counterUses(List<CounterUse> uses) {
        keep(TaskOption.SIGNAL, null).keep(TaskOption.WAIT, null);
        uses.forEach(use -> keep(use.option(), use.toString()));
        return this;
    }

    /** By name, so that the hash depends neither on the order given nor on that of the table. */
    private static String place(TaskOption.Use use) {
        return use.option().form() == TaskOption.Form.REPEATED
                ? ""
                : use.option().key();
    }

    public TaskBuilder kernel(@Nullable Kernel kernel) {
        this.kernel = kernel;
        return this;
    }

    public TaskBuilder origin(@Nullable Origin origin) {
        this.origin = origin;
        return this;
    }

    public Task build() {
        return new Task(
                name,
                arguments,
                after,
                on,
                lanes,
                blocks,
                syncStart,
                earlyResolve,
                durationNanos,
                workers,
                fails,
                deferred,
                waitsFor,
                kept,
                kernel,
                origin);
    }
}
