package dev.dagsh.shell.report;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.input.Printable;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.routine.program.Machine;
import dev.dagsh.shell.render.Json;
import dev.dagsh.simulator.format.files.Element;
import dev.dagsh.simulator.scene.device.GraphModel;
import dev.dagsh.simulator.timing.TaskStory;
import dev.dagsh.simulator.timing.timeline.Palette;
import dev.dagsh.simulator.timing.timeline.Timeline;
import dev.dagsh.simulator.timing.timeline.TimelineJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Timelines on one axis, and the tasks in them, for the page's scripts to draw. The types in tasks.js mirror the records here. */
public final class Chart {
    /** A larger graph keeps only its tasks' names, options and nearest producers. */
    private static final int MOST_TASKS_IN_FULL = 20_000;

    private static final int MOST_EDGES = 500_000;
    private static final int FEWEST_PRODUCERS = 4;

    /** A step to point out: one of {@code why}, the {@code turning} point, or the {@code fault}. */
    public record Mark(long step, String actor, String kind) {}

    private record Run(String label, TimelineJson.Drawn timeline, List<@Nullable TaskStory> stories) {}

    private record Kernel(String name, String colour, boolean inLegend) {}

    /** @param producers how far before the task each one stands */
    private record Item(
            String name,
            int kernel,
            String options,
            List<String> arguments,
            List<Integer> producers,
            int moreProducers) {}

    private record Data(List<Run> runs, List<Kernel> kernels, List<Item> tasks, List<Mark> marks) {}

    private final List<Item> tasks = new ArrayList<>();
    private final Map<String, Integer> kernels = new LinkedHashMap<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<String, String> colours = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();
    private final List<Mark> marks;

    /** The model's tasks are those that can be looked at. */
    public Chart(Model model, List<Mark> marks) {
        this.marks = marks;
        if (model instanceof GraphModel graph) {
            IntStream.range(0, graph.machine().tasks()).forEach(task -> addTask(graph.machine(), task));
        }
    }

    private void addTask(Machine machine, int number) {
        Task task = machine.task(number);
        int[] producers = machine.promised(number);
        int kept = Math.min(producers.length, Math.max(FEWEST_PRODUCERS, MOST_EDGES / machine.tasks()));
        numbers.put(machine.name(number), number);
        tasks.add(new Item(
                Printable.line(machine.name(number)),
                kernels.computeIfAbsent(task.family(), unseen -> kernels.size()),
                TaskOption.of(task).stream()
                        .filter(use -> use.option() != TaskOption.AFTER)
                        .map(use -> "--" + use.option().key()
                                + (use.option().form() == TaskOption.Form.FLAG ? "" : " " + use.text()))
                        .collect(Collectors.joining(" ")),
                machine.tasks() > MOST_TASKS_IN_FULL
                        ? List.of()
                        : task.arguments().stream()
                                .map(argument -> argument.tag().option() + " " + argument.view())
                                .toList(),
                Arrays.stream(producers)
                        .skip((long) producers.length - kept)
                        .mapToObj(producer -> number - producer)
                        .toList(),
                producers.length - kept));
    }

    /** The kernels that take the most time in the first timeline have one of their own. */
    public String colour(String kernel) {
        return colours.getOrDefault(kernel, Palette.OTHER);
    }

    private void chooseColours(Timeline timeline, int[] ours) {
        List<String> names = List.copyOf(kernels.keySet());
        long[] busy = new long[names.size()];
        timeline.bars().stream()
                .filter(bar -> bar.runs() && ours[bar.task()] >= 0)
                .forEach(bar -> busy[tasks.get(ours[bar.task()]).kernel] += bar.length());
        IntStream.range(0, busy.length)
                .boxed()
                .sorted(Comparator.comparingLong(kernel -> -busy[kernel]))
                .limit(Palette.COLOURS.size())
                .forEach(kernel -> colours.put(names.get(kernel), Palette.COLOURS.get(colours.size())));
    }

    public void add(String label, Timeline timeline) {
        add(label, timeline, task -> null);
    }

    /** Adds a timeline with what is known of each of its tasks, which are matched to the chart's by name. */
    public void add(String label, Timeline timeline, IntFunction<@Nullable TaskStory> story) {
        int[] ours = timeline.model().taskNames().stream()
                .mapToInt(name -> numbers.getOrDefault(name, -1))
                .toArray();
        List<@Nullable TaskStory> stories =
                new ArrayList<>(Collections.nCopies(tasks.size() > MOST_TASKS_IN_FULL ? 0 : tasks.size(), null));
        for (int task = 0; task < ours.length && !stories.isEmpty(); task++) {
            if (ours[task] >= 0) {
                stories.set(ours[task], story.apply(task));
            }
        }
        if (runs.isEmpty()) {
            chooseColours(timeline, ours);
        }
        Set<String> marked = marks.stream().map(Mark::actor).collect(Collectors.toSet());
        runs.add(new Run(label, TimelineJson.of(timeline, marked, task -> ours[task]), stories));
    }

    public void drawIn(Element section) {
        List<Kernel> legend = kernels.keySet().stream()
                .map(name -> new Kernel(Printable.line(name), colour(name), colours.containsKey(name)))
                .toList();
        Element chart = section.add("div")
                .with("id", "chart")
                .with("data-chart", Packed.gzipped(Json.of(new Data(runs, legend, tasks, marks))));
        chart.add("noscript", "The timeline needs JavaScript.");
        runs.stream()
                .map(run -> run.timeline.leftOut())
                .filter(note -> !note.isEmpty())
                .distinct()
                .forEach(note -> Page.note(section, note));
    }
}
