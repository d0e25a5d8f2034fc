package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.capture.GraphJson;
import dev.dagsh.simulator.format.export.ScriptWriter;
import dev.dagsh.simulator.format.files.JsonReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sets each option of the table, alone and among others, and follows it through all that stores a task. */
final class TaskOptionTableTest {
    private static final String START = "tensor K --shape 4; task A; task B; task T";

    @TempDir
    Path folder;

    /** A value that is not the default. A new option does not compile until it has one. */
    private static String sample(TaskOption option) {
        return switch (option) {
            case AFTER -> "A,B";
            case NOT_AFTER -> "B,A";
            case KERNEL -> "softmax";
            case ON -> "aic+aiv1";
            case BLOCKS -> "3";
            case DURATION -> "2.5us";
            case WORKER -> "1,0";
            case WAITS_FOR -> "A";
            case RANK -> "0,2";
            case SIGNAL -> "sent@1";
            case WAIT -> "sent:2";
            case BARRIER -> "cores";
            case IF -> "K[0:2]";
            case SKIPPED, SYNC_START, EARLY_RESOLVE, FAILS, DEFERRED -> "true";
        };
    }

    private static Graph graph(List<TaskOption> options) {
        GraphBuilder graph = new GraphBuilder();
        graph.declare(Tensor.parse("K:4"));
        graph.submit(Task.builder("A").build());
        graph.submit(Task.builder("B").build());
        TaskBuilder task = Task.builder("T");
        options.forEach(option -> option.apply(task, sample(option)));
        graph.submit(task.build());
        return graph.build();
    }

    @Test
    void eachOptionGivesAHashOfItsOwn() {
        assertThat(Stream.concat(
                                Stream.of(List.<TaskOption>of()),
                                Stream.of(TaskOption.values()).map(List::of))
                        .map(options -> graph(options).hash()))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @EnumSource
    void anOptionIsReadBack(TaskOption option) throws IOException {
        assertThat(TaskOption.of(graph(List.of(option)).tasks().get(2)))
                .containsExactly(new TaskOption.Use(option, sample(option)));
        assertReadBack(List.of(option));
    }

    @Test
    void anyOptionsInAnyOrderAreReadBack() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 20; round++) {
            List<TaskOption> options = new ArrayList<>(List.of(TaskOption.values()));
            Collections.shuffle(options, random);
            assertReadBack(options.subList(0, random.nextInt(options.size() + 1)));
        }
    }

    private void assertReadBack(List<TaskOption> options) throws IOException {
        Graph graph = graph(options);
        Task task = graph.tasks().get(2);
        assertThat(task.toBuilder().build()).isEqualTo(task);

        StringWriter json = new StringWriter();
        try (JsonGenerator generator = new JsonFactory().createGenerator(json)) {
            GraphJson.write(generator, graph);
        }
        assertThat(JsonReader.read(new StringReader(json.toString()), "dump", GraphJson::read)
                        .tasks()
                        .get(2))
                .isEqualTo(task);

        StringWriter script = new StringWriter();
        ScriptWriter.write(script, graph, Settings.DEFAULT);
        String words = options.stream()
                .map(option -> " --" + option.key() + "=" + sample(option))
                .collect(Collectors.joining());
        assertThat(saved(START + words)).isEqualTo(script.toString());
        assertThat(saved(script.toString())).isEqualTo(script.toString());
        // In edit, --not-after takes out the edges that are there, and refuses if there is none.
        if (!options.contains(TaskOption.NOT_AFTER)) {
            assertThat(saved(START + "; edit T" + words)).isEqualTo(script.toString());
        }
    }

    private String saved(String commands) throws IOException {
        Path file = folder.resolve("saved.dagsh");
        Files.deleteIfExists(file);
        Shell.commands(commands + "\nsave " + file).ok();
        return Files.readString(file);
    }
}
