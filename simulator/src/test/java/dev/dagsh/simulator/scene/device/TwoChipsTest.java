package dev.dagsh.simulator.scene.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Lane;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.run.replay.Names;
import dev.dagsh.simulator.run.strategy.Portfolio;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Two chips in one memory, which share nothing. */
final class TwoChipsTest {
    private static final Settings SETTINGS = Settings.DEFAULT.with(Setting.RUNTIME, "tmr");

    private static Plan chain(String name, int tasks) {
        GraphBuilder graph = new GraphBuilder();
        for (int task = 0; task < tasks; task++) {
            graph.submit(Task.builder(name + task)
                    .blocks(60)
                    .earlyResolve(true)
                    .after(task == 0 ? List.of() : List.of(name + (task - 1)))
                    .build());
        }
        return Plan.of(graph.build(), SETTINGS);
    }

    private final GraphModel model = new GraphModel(List.of(chain("A", 2), chain("B", 3)), SETTINGS, true);

    @Test
    void eachRunsItsOwnGraphUnderEverySeed() {
        List<String> completed = new ArrayList<>();
        model.events()
                .listen(
                        (event, task, other, value) ->
                                completed.add(model.taskNames().get(task)),
                        Event.COMPLETED);
        Run run = new Run(model, SETTINGS);
        Portfolio portfolio = new Portfolio(SETTINGS.strategy(), model);
        for (int seed = 0; seed < 20; seed++) {
            completed.clear();
            run.reset(0);
            assertThat(run.finish(portfolio.strategy(seed)).status()).isEqualTo(Status.OK);
            assertThat(completed).containsExactlyInAnyOrder("A0@0", "A1@0", "B0@1", "B1@1", "B2@1");
        }
    }

    @Test
    void anActorSaysWhatItIs() {
        Actor core = model.actors().get(new Names(model).actor("aiv3@1"));
        assertThat(core.rank()).isEqualTo(1);
        assertThat(core.lane()).isEqualTo(Lane.AIV1);
    }

    @Test
    void noTwoSharedCellsHaveOneName() {
        Layout layout = model.memory().layout();
        assertThat(IntStream.range(0, layout.size())
                        .filter(cell -> Set.of(Region.Kind.SHARED, Region.Kind.POOLED)
                                .contains(layout.regionOf(cell).kind()))
                        .mapToObj(layout::nameOf))
                .doesNotHaveDuplicates()
                .contains("stop@1", "next-block[B2@1]", "token[aic0@0]");
    }
}
