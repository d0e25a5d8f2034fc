package dev.dagsh.runtime.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.tensor.Tensor;
import org.junit.jupiter.api.Test;

class GraphBuilderTest {
    private final GraphBuilder graph = new GraphBuilder();

    private void assertRefused(Runnable call, String cause) {
        GraphBuilder.Mark before = graph.mark();
        assertThatThrownBy(call::run).isInstanceOf(BadInputException.class).hasMessageContaining(cause);
        assertThat(graph.mark()).isEqualTo(before);
    }

    @Test
    void aRefusedSubmitChangesNothing() {
        graph.submit(Task.builder("first").build());
        TaskBuilder allocating = Task.builder("second").allocate(Tensor.parse("T:4"));
        assertRefused(() -> graph.submit(allocating.after("frist").build()), "did you mean first?");
        assertRefused(() -> graph.submit(Task.builder("first").build()), "already a task");
        assertRefused(() -> graph.submit(Task.builder("B").after("B").build()), "not submitted before it");
        assertRefused(() -> graph.submit(Task.builder("B").blocks(32_768).build()), "32,767");
        assertRefused(() -> graph.tensor("T"), "unknown tensor");
    }

    @Test
    void anEditCannotLookAhead() {
        graph.submit(Task.builder("A").build());
        graph.submit(Task.builder("B").allocate(Tensor.parse("T:4")).build());
        assertRefused(() -> graph.replace(Task.builder("A").after("B").build()), "not submitted before it");
        assertRefused(
                () -> graph.replace(
                        Task.builder("A").argument(Tag.INPUT, graph.view("T")).build()),
                "which B allocates later");
    }

    @Test
    void scopesNestWithinTheirRules() {
        assertRefused(graph::endScope, "no scope is open");
        graph.beginScope(true);
        assertRefused(() -> graph.beginScope(false), "inside a manual one");
        for (int depth = 1; depth < GraphBuilder.MAX_SCOPE_DEPTH; depth++) {
            graph.beginScope(true);
        }
        assertRefused(() -> graph.beginScope(true), "limit of 64");
        graph.nextRun();
        assertThat(graph.scopeDepth()).isZero();
        assertThat(graph.inManualScope()).isFalse();
    }

    @Test
    void aBuiltGraphDoesNotSeeLaterChanges() {
        graph.submit(Task.builder("A").waitsFor("B").build());
        Graph before = graph.build();
        graph.submit(Task.builder("B").build());
        assertThat(before.indexOf("B")).isEqualTo(-1);
        assertThatThrownBy(before::requireRunnable).hasMessageContaining("task A --waits-for: unknown task 'B'");
        assertThat(graph.build().hash()).isNotEqualTo(before.hash());
    }
}
