package dev.dagsh.runtime.graph;

import static dev.dagsh.runtime.graph.Tag.INOUT;
import static dev.dagsh.runtime.graph.Tag.INPUT;
import static dev.dagsh.runtime.graph.Tag.NO_DEP;
import static dev.dagsh.runtime.graph.Tag.OUTPUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;

class InferenceTest {
    private static final Settings CHIP = Settings.DEFAULT;
    private static final Settings HOST = CHIP.with(Setting.RUNTIME, "host");

    private final GraphBuilder graph = new GraphBuilder();

    InferenceTest() {
        graph.declare(Tensor.parse("K:16x16"));
        graph.declare(new Tensor("M", new long[] {4}, DType.F32, true));
    }

    private int task(String name, Tag tag, String view) {
        return graph.submit(Task.builder(name).argument(tag, graph.view(view)).build());
    }

    private List<String> edges(Settings settings) {
        return Plan.of(graph.build(), settings).edges().stream()
                .map(edge -> edge.from() + ">" + edge.to())
                .toList();
    }

    @Test
    void anOutputEvictsOnTheHostButNotOnAChip() {
        task("A", OUTPUT, "K");
        task("B", OUTPUT, "K");
        task("C", INPUT, "K");
        assertThat(edges(HOST)).containsExactly("B>C");
        assertThat(edges(CHIP)).containsExactly("B>C", "A>C");
    }

    @Test
    void anInoutRemovesOnlyWhatItCoversAndReadersAreNotTracked() {
        task("top", OUTPUT, "K[:8]");
        task("middle", OUTPUT, "K[6:10]");
        task("reader", INPUT, "K[:2]");
        task("update", INOUT, "K[:8]");
        task("all", INPUT, "K");
        assertThat(edges(CHIP))
                .isEqualTo(edges(HOST))
                .containsExactly("top>reader", "middle>update", "top>update", "update>all", "middle>all");
    }

    @Test
    void theHostTakesArgumentsOneByOneAndAChipLooksUpFirst() {
        task("A", OUTPUT, "K");
        graph.submit(Task.builder("B")
                .argument(OUTPUT, graph.view("K"))
                .argument(INPUT, graph.view("K"))
                .build());
        assertThat(edges(HOST)).isEmpty();
        assertThat(edges(CHIP)).containsExactly("A>B");
    }

    @Test
    void edgesToOneProducerMergeIntoTheStrongest() {
        graph.submit(Task.builder("A")
                .allocate(Tensor.parse("T:4"))
                .argument(OUTPUT, graph.view("K"))
                .build());
        int both = graph.submit(Task.builder("B")
                .argument(INPUT, graph.view("K"))
                .argument(NO_DEP, graph.view("T"))
                .build());
        int mapOnly = task("C", INPUT, "K");
        Plan plan = Plan.of(graph.build(), CHIP);
        assertThat(plan.edges()).extracting(Edge::source).containsExactly(Edge.Source.CREATOR, Edge.Source.TENSORMAP);
        assertThat(plan.retains(both, 0)).isTrue();
        assertThat(plan.fixed(both)).containsExactly(0);
        assertThat(plan.retains(mapOnly, 0)).isFalse();
        assertThat(plan.fixed(mapOnly)).isEmpty();
    }

    @Test
    void onlyAChipHeedsManualScopesAndManualDep() {
        task("A", OUTPUT, "M");
        task("B", INPUT, "M");
        graph.beginScope(true);
        task("C", OUTPUT, "K");
        graph.endScope();
        task("D", INPUT, "K");
        assertThat(edges(CHIP)).isEmpty();
        assertThat(edges(HOST)).containsExactly("A>B", "C>D");
    }

    @Test
    void onlyTheHostKeepsRunsApart() {
        task("A", OUTPUT, "K");
        graph.nextRun();
        task("B", INPUT, "K");
        assertThat(edges(HOST)).isEmpty();
        assertThat(edges(CHIP)).containsExactly("A>B");
    }

    @Test
    void aDefectOrAMapEditChangesTheEdgesButNotThePromise() {
        task("A", OUTPUT, "K[:8]");
        task("B", OUTPUT, "K[8:]");
        int reader = task("C", INPUT, "K[:8]");
        Plan defective = Plan.of(graph.build(), HOST.with(Setting.DEFECT, "partial-write-evicts"));
        assertThat(defective.producers(reader)).isEmpty();
        assertThat(defective.promised(reader)).containsExactly(0);

        graph.mapErase(graph.tensor("K"), "A", 0);
        int late = task("D", INPUT, "K");
        assertThat(Plan.of(graph.build(), HOST).producers(late)).containsExactly(1);
        assertThat(Plan.of(graph.build(), HOST.with(Setting.DEFECT, "erase-unconditional"))
                        .producers(late))
                .isEmpty();
        assertThat(new Inference(graph, HOST).promised(late)).containsExactly(0, 1);
    }

    @Test
    void inferenceFollowsRewindsAndEdits() {
        Inference inference = new Inference(graph, CHIP);
        task("A", OUTPUT, "K");
        GraphBuilder.Mark mark = graph.mark();
        String hash = graph.build().hash();
        task("B", OUTPUT, "K");
        assertThat(inference.lookup(graph.view("K"), 0)).containsExactly("B", "A");

        graph.replace(
                graph.tasks().get(1).toBuilder().retag(INOUT, graph.view("K")).build());
        assertThat(inference.lookup(graph.view("K"), 0)).containsExactly("B");
        graph.replace(graph.tasks().get(0).toBuilder().blocks(2).build());

        graph.rewind(mark);
        assertThat(inference.lookup(graph.view("K"), 0)).containsExactly("A");
        assertThat(graph.build().hash()).isEqualTo(hash);
    }

    @Test
    void tmrWarnsOfATensorThatOutlivesItsScope() {
        graph.beginScope(false);
        graph.submit(Task.builder("A").allocate(Tensor.parse("T:4")).build());
        int inside = task("B", INPUT, "T");
        graph.endScope();
        int outside = task("C", INPUT, "T");
        Inference inference = new Inference(graph, CHIP.with(Setting.RUNTIME, "tmr"));
        assertThat(inference.warnings(inside)).isEmpty();
        assertThat(inference.warnings(outside)).singleElement().asString().contains("C names T after the scope");
        assertThat(new Inference(graph, CHIP).warnings(outside)).isEmpty();
    }
}
