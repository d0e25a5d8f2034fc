package dev.dagsh.simulator.scene.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.scene.GraphScene;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plays events to the checkers, with no runtime behind them. Each list is fine until its last event. */
class CheckersTest {
    private final Model model = model();

    /** Task 0 allocates T, 1 reads it, 2 allocates U, and 3 is a cohort of two. */
    private static Model model() {
        GraphBuilder graph = new GraphBuilder();
        graph.submit(Task.builder("A").allocate(Tensor.parse("T:16x32:f32")).build());
        graph.submit(Task.builder("B").argument(Tag.INPUT, graph.view("T")).build());
        graph.submit(Task.builder("C").allocate(Tensor.parse("U:16x32:f32")).build());
        graph.submit(Task.builder("D").blocks(2).syncStart(true).build());
        return new GraphScene(graph.build(), Settings.DEFAULT.with(Setting.RUNTIME, "tmr")).newModel();
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            lost-dependency | started 0 5 0; started 1 6 0
            premature-start | wired 1 0 0; started 0 5 0; started 1 6 0
            double-dispatch | placed 3 5 0; placed 3 6 1; placed 3 8 0
            double-dispatch | placed 0 5 0; collected 0 5 0; placed 1 5 0; placed 2 5 0
            double-dispatch | placed 0 5 0; placed-pending 1 5 0; placed-pending 2 5 0
            double-dispatch | popped-ready 3 0 0; placed 3 5 1; popped-ready 3 0 0
            double-doorbell | gated 1 5 0; rung 1 5 0; rung 1 5 0
            double-doorbell | gated 1 5 0; rung 1 5 0; gated 2 5 0; rung 1 5 0
            split-cohort    | placed 3 5 0; placed-pending 3 6 1; started 3 5 0
            split-cohort    | placed 3 5 0; started 3 5 0; placed-pending 3 6 1
            use-after-free  | started 0 5 0; finished 0 5 0; started 1 5 0; retired 0 0 0; finished 1 5 0
            heap-overlap    | allocated 0 0 1024; allocated 2 0 0
            heap-overlap    | allocated 0 0 0; allocated 2 0 1024
            stale-slot      | reference-dropped 0 0 0; retired 0 0 0; reference-dropped 0 0 0
            stale-slot      | popped-early 0 0 0; retired 0 0 0; popped-early 2 0 0
            """)
    void theLastEventIsAFault(String kind, String events) {
        int last = events.lastIndexOf(';');
        play(events.substring(0, last));

        Fault fault = catchThrowableOfType(Fault.class, () -> play(events.substring(last + 1)));

        assertThat(Spelling.of(fault.kind())).isEqualTo(kind);
    }

    @Test
    void aRuntimeMayNotLeaveWithWorkUndone() {
        Fault fault = catchThrowableOfType(Fault.class, model::judge);

        assertThat(fault).hasMessage("Every thread has left, but A has not finished.");
    }

    private void play(String events) {
        for (String line : events.split(";", -1)) {
            String[] words = line.strip().split(" ", -1);
            Event event = Spelling.choose("event", words[0], Event.values());
            model.events()
                    .emit(event, Integer.parseInt(words[1]), Integer.parseInt(words[2]), Long.parseLong(words[3]));
        }
    }
}
