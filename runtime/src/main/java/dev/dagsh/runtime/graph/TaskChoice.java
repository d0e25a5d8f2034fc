package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tasks that a word stands for: the one with that name or captured id, or all those of a kernel. */
public record TaskChoice(Program graph, String word, List<Task> tasks) {
    /** Refuses a word that stands for none. */
    public static TaskChoice of(Program graph, String word) {
        List<Task> chosen = matching(graph, word);
        if (chosen.isEmpty()) {
            List<String> known = graph.tasks().stream()
                    .flatMap(task -> Stream.of(task.family(), task.name()))
                    .distinct()
                    .toList();
            throw new BadInputException("unknown task or kernel '" + word + "'" + Spelling.suggest(word, known));
        }
        return new TaskChoice(graph, word, chosen);
    }

    /** As {@link #of}, but there may be none. */
    public static List<Task> matching(Program graph, String word) {
        int named = graph.indexOf(graph.nameOf(word));
        return named >= 0
                ? List.of(graph.tasks().get(named))
                : graph.tasks().stream()
                        .filter(task -> task.family().equals(word)
                                || task.nameOnAnyRank().equals(word)
                                || isAlsoCalled(task, word))
                        .toList();
    }

    /** By one of the kernels of a mix task, or in a capture by its id as the file has it. */
    private static boolean isAlsoCalled(Task task, String word) {
        Origin origin = task.origin();
        boolean namesKernels = origin != null || task.kernelName() != null;
        return (namesKernels && List.of(task.family().split("\\+", -1)).contains(word))
                || (origin != null && Long.toUnsignedString(origin.id()).equals(word));
    }

    public Set<String> names() {
        return tasks.stream().map(Task::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
