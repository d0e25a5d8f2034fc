package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Dimensions;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code show} answers.
 *
 * @param producers for each task, the names of those that it has an edge from
 */
record GraphListing(String summary, Graph graph, Settings settings, List<List<String>> producers) implements Result {
    record Shown(Map<String, String> settings, List<ShownTensor> tensors, List<ShownTask> tasks) {}

    record ShownTensor(String name, List<Long> shape, String dtype, boolean manualDep) {
        static ShownTensor of(Tensor tensor) {
            List<Long> shape = Arrays.stream(tensor.shape()).boxed().toList();
            return new ShownTensor(tensor.name(), shape, tensor.dtype().toString(), tensor.manualDep());
        }
    }

    record ShownTask(
            String name,
            @Nullable String kernel,
            List<ShownArgument> args,
            List<String> after,
            List<String> producers,
            Shape on,
            String cores,
            int blocks,
            boolean syncStart,
            boolean earlyResolve,
            double durationUs,
            List<Integer> workers,
            boolean fails,
            boolean deferred,
            @Nullable String waitsFor,
            List<ShownOption> options) {}

    /** An option that has no key of its own. */
    record ShownOption(String name, String value) {}

    record ShownArgument(String tag, String view) {}

    @Override
    public Object json() {
        return new Shown(
                settings.texts(),
                graph.tensors().stream().map(ShownTensor::of).toList(),
                IntStream.range(0, graph.tasks().size()).mapToObj(this::shown).toList());
    }

    @Override
    public void text(Text out) {
        String changed = settings.inWords(Settings.DEFAULT.withThatOf(Setting.RUNTIME, settings));
        out.paragraph("", summary + (changed.isEmpty() ? "" : ", with " + changed));
        if (!graph.tensors().isEmpty()) {
            Table table = new Table("tensor", "shape", "dtype", "");
            for (Tensor tensor : graph.tensors()) {
                String note = tensor.manualDep() ? "manual-dep" : "";
                table.row(tensor.name(), Dimensions.format(tensor.shape()), tensor.dtype(), note);
            }
            out.line().table(table);
        }
        if (!graph.ops().isEmpty()) {
            out.line().table(program());
        }
    }

    /** A row for each thing that the orchestrator does. A capture's scopes were not recorded, and are left out. */
    private Table program() {
        Rows rows = new Rows(this);
        graph.ops().stream()
                .filter(op -> graph.capture() == null || op instanceof Op.Submit)
                .forEach(op -> op.accept(rows));
        return rows.table;
    }

    private static final class Rows implements Op.Visitor<RuntimeException> {
        private final Table table = new Table("task", "runs as", "arguments", "waits for");
        private final GraphListing listing;
        private int depth;

        Rows(GraphListing listing) {
            this.listing = listing;
        }

        @Override
        public void submit(Op.Submit op) {
            Task task = listing.graph.tasks().get(op.task());
            String waits = String.join(", ", listing.producers.get(op.task()));
            table.row("  ".repeat(depth) + task.label(), listing.placement(task), arguments(task), waits);
        }

        @Override
        public void beginScope(Op.BeginScope op) {
            row(op.manual() ? "manual scope {" : "scope {", "");
            depth++;
        }

        @Override
        public void endScope() {
            depth--;
            row("}", "");
        }

        @Override
        public void nextRun() {
            row("next-run", "");
        }

        @Override
        public void access(Op.Access op) {
            row(op.verb(), op.view().toString());
        }

        @Override
        public void mapInsert(Op.MapInsert op) {
            row("map insert", op.view() + " for " + op.owner() + " in run " + op.run());
        }

        @Override
        public void mapErase(Op.MapErase op) {
            row("map erase", op.tensor() + (op.owner() == null ? "" : " for " + op.owner()) + " in run " + op.run());
        }

        private void row(String command, String operands) {
            table.row("  ".repeat(depth) + command, "", operands, "");
        }
    }

    String placement(Task task) {
        List<String> parts = new ArrayList<>();
        if (settings.runtime() != RuntimeKind.HOST) {
            parts.add(Shape.nameOfLanes(task.lanes()) + (task.blocks() > 1 ? " x" + task.blocks() : ""));
        } else if (!task.workers().isEmpty()) {
            parts.add("worker " + task.workers().stream().map(String::valueOf).collect(Collectors.joining("+")));
        }
        parts.add(Quantities.duration(task.durationNanos()));
        parts.add(task.syncStart() ? "sync-start" : "");
        parts.add(task.earlyResolve() ? "early-resolve" : "");
        parts.add(task.deferred() ? "deferred" : "");
        parts.add(task.fails() ? "fails" : "");
        parts.add(task.waitsFor() == null ? "" : "ends after " + task.waitsFor());
        for (TaskOption.Use use : task.kept()) {
            parts.add(use.option().key() + (use.option().form() == TaskOption.Form.FLAG ? "" : " " + use.text()));
        }
        parts.removeIf(String::isEmpty);
        return String.join(", ", parts);
    }

    private static String arguments(Task task) {
        return task.arguments().stream()
                .map(argument -> argument.tag().option() + " " + argument.view())
                .collect(Collectors.joining(", "));
    }

    ShownTask shown(int number) {
        Task task = graph.tasks().get(number);
        return new ShownTask(
                task.name(),
                task.kernelName(),
                task.arguments().stream()
                        .map(argument -> new ShownArgument(
                                argument.tag().option(), argument.view().toString()))
                        .toList(),
                task.after(),
                producers.get(number),
                task.on(),
                Shape.nameOfLanes(task.lanes()),
                task.blocks(),
                task.syncStart(),
                task.earlyResolve(),
                task.durationNanos() / 1000.0,
                task.workers(),
                task.fails(),
                task.deferred(),
                task.waitsFor(),
                task.kept().stream()
                        .map(use -> new ShownOption(use.option().key(), use.text()))
                        .toList());
    }
}
