package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A graph as it grows. A call that is refused changes nothing. */
public final class GraphBuilder implements Program {
    public static final int MAX_TASKS = 2_000_000;
    public static final int MAX_SCOPE_DEPTH = 64;

    /** A moment in the builder's past that {@link #rewind} can return to. */
    public record Mark(int ops, int tasks, int tensors, int edits, int run, int depth, int manualFrom) {}

    private record Edit(int task, Task before) {}

    private static final int NO_MANUAL_SCOPE = Integer.MAX_VALUE;

    private final List<Op> ops = new ArrayList<>();
    private final List<Task> tasks = new ArrayList<>();
    private final List<Tensor> tensors = new ArrayList<>();
    private final List<Edit> edits = new ArrayList<>();
    private final Object2IntOpenHashMap<String> taskNumbers = new Object2IntOpenHashMap<>();
    private final Map<String, Tensor> tensorsByName = new HashMap<>();
    private final @Nullable Capture capture;
    private int run;
    private int depth;
    private int manualFrom = NO_MANUAL_SCOPE;
    private int revision;
    private @Nullable Graph built;

    public GraphBuilder() {
        this.capture = null;
    }

    /** Starts a captured graph. Each of its tasks must have an {@link Origin}. */
    public GraphBuilder(Capture capture) {
        this.capture = capture;
    }

    /** Goes on from where a graph ends. */
    public GraphBuilder(Graph graph) {
        this.capture = graph.capture();
        graph.tensors().forEach(this::addTensor);
        graph.tasks().forEach(this::addTask);
        graph.ops().forEach(this::addOp);
        this.built = graph;
    }

    /** Declares a buffer that exists before the run. */
    public Tensor declare(Tensor tensor) {
        requireUnused(tensor);
        if (capture != null && !capture.addresses().containsKey(tensor.name())) {
            throw closedCapture("tensors");
        }
        addTensor(tensor);
        return tensor;
    }

    /** The tensor with this name. Refuses an unknown one. */
    public Tensor tensor(String name) {
        Tensor tensor = tensorsByName.get(name);
        if (tensor == null) {
            String hint =
                    Spelling.suggest(name, tensors.stream().map(Tensor::name).toList());
            throw new BadInputException(
                    "unknown tensor '" + name + "'" + (hint.isEmpty() ? "; declare it first with 'tensor'" : hint));
        }
        return tensor;
    }

    /** Reads a view, such as {@code K[0:8, :]}, of one of this graph's tensors. */
    public View view(String text) {
        return View.parse(text, this::tensor);
    }

    /** Submits a task, declares the tensors that it allocates, and returns its number. */
    public int submit(Task task) {
        if (capture != null && task.origin() == null) {
            throw closedCapture("tasks");
        }
        if (tasks.size() == MAX_TASKS) {
            throw new BadInputException("the graph is at the limit of 2,000,000 tasks");
        }
        if (taskNumbers.containsKey(task.name())) {
            throw new BadInputException(
                    "there is already a task '" + task.name() + "'; pick another name, or change it with 'edit'");
        }
        List<Tensor> allocations = task.allocations();
        requireNew(allocations);
        requireEarlier(task, tasks.size(), allocations);
        allocations.forEach(this::addTensor);
        addOp(new Op.Submit(tasks.size()));
        addTask(task);
        return tasks.size() - 1;
    }

    /** Puts a changed task in the place of the one with its name. */
    public void replace(Task task) {
        int number = require(task.name());
        Task before = tasks.get(number);
        if (capture != null && !task.arguments().equals(before.arguments())) {
            throw new BadInputException("a capture's edges are recorded, so a new tag would add none; use --after");
        }
        if (!task.allocations().equals(before.allocations())) {
            throw new BadInputException("what a task allocates cannot be changed");
        }
        requireEarlier(task, number, List.of());
        requireAllocatedBy(
                number,
                task.arguments()
                        .subList(
                                Math.min(
                                        before.arguments().size(),
                                        task.arguments().size()),
                                task.arguments().size()));
        edits.add(new Edit(number, tasks.set(number, task)));
        revision++;
        built = null;
    }

    public void beginScope(boolean manual) {
        if (depth == MAX_SCOPE_DEPTH) {
            throw new BadInputException("scopes are at the limit of " + MAX_SCOPE_DEPTH + " levels");
        }
        if (!manual && inManualScope()) {
            throw new BadInputException("an automatic scope cannot begin inside a manual one; add --manual");
        }
        addOp(new Op.BeginScope(manual));
    }

    public void endScope() {
        if (depth == 0) {
            throw new BadInputException("no scope is open; start one with 'scope begin'");
        }
        addOp(new Op.EndScope());
    }

    /** Ends the scopes that are still open, and starts the next run. */
    public void nextRun() {
        while (depth > 0) {
            endScope();
        }
        addOp(new Op.NextRun());
    }

    public void mapInsert(View view, String owner, int run) {
        requireMapEdit(view.tensor(), run);
        if (owner.isBlank() || owner.contains(",")) {
            throw new BadInputException("'" + owner + "' cannot name a task; use some text without a comma");
        }
        addOp(new Op.MapInsert(view, owner, run));
    }

    public void mapErase(Tensor tensor, @Nullable String owner, int run) {
        requireMapEdit(tensor, run);
        addOp(new Op.MapErase(tensor, owner, run));
    }

    public void access(Op.Access access) {
        if (capture != null) {
            throw closedCapture("get or put");
        }
        tensor(access.tensor().name());
        addOp(access);
    }

    /** The current run, counted from 0. */
    public int run() {
        return run;
    }

    /** How many scopes are open. */
    public int scopeDepth() {
        return depth;
    }

    public boolean inManualScope() {
        return manualFrom != NO_MANUAL_SCOPE;
    }

    public Mark mark() {
        return new Mark(ops.size(), tasks.size(), tensors.size(), edits.size(), run, depth, manualFrom);
    }

    /** Whether nothing has been done since the mark. */
    public boolean isAt(Mark mark) {
        return mark.ops() == ops.size() && mark.tensors() == tensors.size() && mark.edits() == edits.size();
    }

    /** Takes back all that was done since the mark, in time proportional to that. */
    public void rewind(Mark mark) {
        if (isAt(mark)) {
            return;
        }
        while (edits.size() > mark.edits()) {
            Edit edit = edits.remove(edits.size() - 1);
            tasks.set(edit.task(), edit.before());
        }
        while (tasks.size() > mark.tasks()) {
            taskNumbers.removeInt(tasks.remove(tasks.size() - 1).name());
        }
        while (tensors.size() > mark.tensors()) {
            tensorsByName.remove(tensors.remove(tensors.size() - 1).name());
        }
        ops.subList(mark.ops(), ops.size()).clear();
        run = mark.run();
        depth = mark.depth();
        manualFrom = mark.manualFrom();
        revision++;
        built = null;
    }

    /** Changes whenever the graph does other than grow, so that what was derived from it must be derived anew. */
    public int revision() {
        return revision;
    }

    /** The graph so far. It is copied once, and the same one is returned until the next change. */
    public Graph build() {
        if (built == null) {
            built = new Graph(this, taskNumbers.clone());
        }
        return built;
    }

    @Override
    public List<Task> tasks() {
        return Collections.unmodifiableList(tasks);
    }

    @Override
    public List<Tensor> tensors() {
        return Collections.unmodifiableList(tensors);
    }

    @Override
    public List<Op> ops() {
        return Collections.unmodifiableList(ops);
    }

    @Override
    public int indexOf(String name) {
        return taskNumbers.getOrDefault(name, -1);
    }

    @Override
    public @Nullable Capture capture() {
        return capture;
    }

    private void addTensor(Tensor tensor) {
        tensors.add(tensor);
        tensorsByName.put(tensor.name(), tensor);
        built = null;
    }

    private void addTask(Task task) {
        taskNumbers.put(task.name(), tasks.size());
        tasks.add(task);
    }

    private void addOp(Op op) {
        if (op instanceof Op.BeginScope scope) {
            depth++;
            manualFrom = scope.manual() ? Math.min(manualFrom, depth) : manualFrom;
        } else if (op instanceof Op.EndScope) {
            manualFrom = manualFrom == depth ? NO_MANUAL_SCOPE : manualFrom;
            depth--;
        } else if (op instanceof Op.NextRun) {
            run++;
        }
        ops.add(op);
        built = null;
    }

    private void requireUnused(Tensor tensor) {
        if (tensorsByName.containsKey(tensor.name())) {
            throw new BadInputException("there is already a tensor '" + tensor + "'; pick another name");
        }
    }

    private void requireNew(List<Tensor> allocations) {
        Set<String> names = new HashSet<>();
        for (Tensor tensor : allocations) {
            requireUnused(tensor);
            if (!names.add(tensor.name())) {
                throw new BadInputException("the task allocates '" + tensor + "' twice");
            }
        }
    }

    /** Refuses a task that names a tensor that is not here, or a producer that does not come before it. */
    private void requireEarlier(Task task, int number, List<Tensor> allocations) {
        for (Argument argument : task.arguments()) {
            if (!allocations.contains(argument.view().tensor())) {
                tensor(argument.view().tensor().name());
            }
        }
        String predicate = task.option(TaskOption.IF);
        if (predicate != null) {
            Tensor read = view(predicate).tensor();
            requireAllocatedBy(number, List.of(new Argument(Tag.INPUT, read.whole())));
        }
        task.notAfter().forEach(this::require);
        for (String producer : task.after()) {
            if (producer.equals(task.name()) || require(producer) > number) {
                throw new BadInputException(
                        task.name() + " cannot come after " + producer + ", which is not submitted before it");
            }
        }
    }

    private void requireAllocatedBy(int number, List<Argument> added) {
        for (Argument argument : added) {
            Tensor tensor = argument.view().tensor();
            for (Task later : tasks.subList(Math.min(number + 1, tasks.size()), tasks.size())) {
                if (later.allocations().contains(tensor)) {
                    throw new BadInputException(tasks.get(number).name() + " cannot name " + tensor + ", which "
                            + later.name() + " allocates later");
                }
            }
        }
    }

    private void requireMapEdit(Tensor tensor, int editedRun) {
        if (capture != null) {
            throw closedCapture("map edits");
        }
        tensor(tensor.name());
        if (editedRun < 0) {
            throw new BadInputException("runs count from 0, so there is no run " + editedRun);
        }
    }

    private static BadInputException closedCapture(String what) {
        return new BadInputException("a capture takes no new " + what
                + ", as its edges are recorded; use 'edit', or 'save' it as a .dagsh script and load that");
    }
}
