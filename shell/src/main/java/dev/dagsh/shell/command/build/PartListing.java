package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskChoice;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.tensor.Dimensions;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.script.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code show NAME} answers. As JSON it is the whole listing, cut down to these tasks and their tensors.
 *
 * @param tensor the tensor of that name, if there is one
 * @param tasks by number, the task of that name, or those of that kernel
 */
record PartListing(GraphListing all, String name, @Nullable Tensor tensor, List<Integer> tasks) implements Result {
    private static final int MOST_NAMED = 8;

    static PartListing of(GraphListing all, String name) {
        Graph graph = all.graph();
        Tensor tensor = graph.tensors().stream()
                .filter(each -> each.name().equals(name.strip()))
                .findFirst()
                .orElse(null);
        List<Task> tasks = TaskChoice.matching(graph, name);
        if (tensor == null && tasks.isEmpty()) {
            List<String> known = Stream.concat(
                            graph.tensors().stream().map(Tensor::name),
                            graph.tasks().stream().flatMap(task -> Stream.of(task.family(), task.name())))
                    .distinct()
                    .toList();
            throw new BadInputException(
                    "there is no task, kernel, tensor or file '" + name + "'" + Spelling.suggest(name, known));
        }
        return new PartListing(
                all,
                name,
                tensor,
                tasks.stream().map(task -> graph.indexOf(task.name())).toList());
    }

    @Override
    public Object json() {
        Set<Integer> shown = new TreeSet<>(tasks);
        Set<Tensor> tensors = new HashSet<>();
        tasks.forEach(number -> task(number)
                .arguments()
                .forEach(argument -> tensors.add(argument.view().tensor())));
        if (tensor != null) {
            tensors.add(tensor);
            numbers().filter(number -> !uses(number).isEmpty()).forEach(shown::add);
        }
        return new GraphListing.Shown(
                all.settings().texts(),
                all.graph().tensors().stream()
                        .filter(tensors::contains)
                        .map(GraphListing.ShownTensor::of)
                        .toList(),
                shown.stream().map(all::shown).toList());
    }

    @Override
    public void text(Text out) {
        if (tasks.size() == 1) {
            writeTask(out, tasks.get(0));
        } else if (!tasks.isEmpty()) {
            writeKernel(out);
        }
        if (tensor != null) {
            writeTensor(tasks.isEmpty() ? out : out.line(), tensor);
        }
    }

    private void writeTask(Text out, int number) {
        Task task = task(number);
        List<String> consumers = numbers()
                .filter(other -> all.producers().get(other).contains(task.name()))
                .mapToObj(other -> task(other).name())
                .toList();
        out.add(Style.STRONG, task.label()).line(": " + all.placement(task));
        out.paragraph(lead("waits for"), labels(all.producers().get(number)));
        out.paragraph(lead("needed by"), labels(consumers));
        task.arguments()
                .forEach(argument -> out.paragraph(
                        lead(argument.tag().option()), argument.view().toString()));
        out.line(
                Style.FAINT,
                Statement.quote(List.of("analyze", "--task", task.name())) + " says when it ran, and why no sooner.");
    }

    private static String lead(String label) {
        return String.format(Locale.ROOT, "  %-13s", label);
    }

    private void writeKernel(Text out) {
        out.add(Style.STRONG, name).line(": " + Text.count(tasks.size(), "task"));
        Table table = new Table("task", "runs as", "waits for");
        tasks.forEach(number -> table.row(
                task(number).name(),
                all.placement(task(number)),
                few(all.producers().get(number), MOST_NAMED / 2)));
        out.table(table);
    }

    private void writeTensor(Text out, Tensor named) {
        out.add(Style.STRONG, named.name())
                .line(": " + Dimensions.format(named.shape()) + " " + named.dtype() + ", "
                        + Quantities.size(named.bytes()) + (named.manualDep() ? ", manual-dep" : ""));
        Table table = new Table("task", "tag", "view");
        numbers()
                .forEach(number -> uses(number)
                        .forEach(
                                use -> table.row(task(number).label(), use.tag().option(), use.view())));
        out.table(table);
    }

    private String labels(List<String> names) {
        return names.isEmpty()
                ? "nothing"
                : few(names.stream().map(all.graph()::label).toList(), MOST_NAMED)
                        + (names.size() > MOST_NAMED ? "; see edges --task" : "");
    }

    private static String few(List<String> names, int most) {
        return names.size() <= most
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, most - 1)) + " and " + Text.number(names.size() - most + 1L)
                        + " more";
    }

    private List<Argument> uses(int number) {
        return task(number).arguments().stream()
                .filter(argument -> argument.view().tensor().equals(tensor))
                .toList();
    }

    private IntStream numbers() {
        return IntStream.range(0, all.graph().tasks().size());
    }

    private Task task(int number) {
        return all.graph().tasks().get(number);
    }
}
