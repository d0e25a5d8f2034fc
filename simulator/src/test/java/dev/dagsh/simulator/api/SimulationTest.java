package dev.dagsh.simulator.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

final class SimulationTest {
    @Test
    void theExampleInTheManualCompilesAndPasses(@TempDir Path folder) throws Exception {
        String page = Files.readString(Path.of(System.getProperty("dagsh.root"), "docs/java-api.md"));
        Path source = Files.writeString(
                folder.resolve("PipelineTest.java"),
                page.split("```java\n", 2)[1].split("```", 2)[0]);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String[] args = {"-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, errors, errors, args))
                .as("%s", errors)
                .isZero();

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Class<?> example = loader.loadClass("PipelineTest");
            List<Method> tests = Arrays.stream(example.getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(Test.class))
                    .toList();
            assertThat(tests).hasSize(2);
            tests.forEach(test -> ReflectionSupport.invokeMethod(test, ReflectionSupport.newInstance(example)));
        }
    }

    @Test
    void noInternalTypeShowsThroughTheApi() {
        assertThat(Stream.of(Simulation.class, Simulation.TaskOptions.class, Findings.class)
                        .flatMap(type ->
                                Stream.concat(Arrays.stream(type.getMethods()), Arrays.stream(type.getConstructors())))
                        .map(member -> member.toGenericString()))
                .isNotEmpty()
                .noneMatch(signature -> signature.matches(".*dev\\.dagsh\\.(?!simulator\\.api).*"));
    }

    @Test
    void aRefusalHasTheShellsWordsAndChangesNothing() {
        Simulation simulation = new Simulation().tensor("K:8");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> simulation.scope(
                        inner -> inner.task("A", task -> task.out("K")).task("B", task -> task.in("k"))))
                .withMessageContaining("did you mean K?");
        assertThatIllegalArgumentException().isThrownBy(() -> simulation.set("runtime", "hgb"));
        assertThatIllegalArgumentException().isThrownBy(() -> Simulation.ofCapture(Path.of("no-such-capture")));
        assertThat(simulation.task("A", task -> task.inout("K")).sweep(10).isOk())
                .isTrue();
    }

    @Test
    void optionsReachTheRunAndAStepLimitIsNotOk() {
        Simulation cohort = new Simulation()
                .task("P", task -> task.alloc("T:64").earlyResolve())
                .task("C", task -> task.after("P").on("mix").blocks(3).syncStart());
        assertThat(cohort.set("clusters", "3").sweep(10).isOk()).isTrue();
        assertThat(cohort.set("clusters", "2").sweep(10).faults()).containsEntry("capacity", 10L);

        Findings cut = cohort.set("clusters", "3").set("max-steps", "5").sweep(10);
        assertThat(cut.failures()).isZero();
        assertThat(cut.isOk()).isFalse();
    }

    @Test
    void aCaptureCanBeSwept(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("deps.json"),
                "{\"tasks\": [{\"task_id\": 1}, {\"task_id\": 2}], \"tensors\": [], \"edges\": []}");
        assertThat(Simulation.ofCapture(folder).sweep(10).isOk()).isTrue();
        assertThat(Simulation.ofCapture(folder).set("max-steps", "5").sweep(10).isOk())
                .isFalse();
    }
}
