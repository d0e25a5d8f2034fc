package dev.dagsh.simulator.timing;

import dev.dagsh.simulator.run.Clock;
import dev.dagsh.simulator.run.Prices;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.device.GraphModel;
import dev.dagsh.simulator.scene.device.Noise;
import java.util.OptionalDouble;

/** Timed runs of one graph for their spans alone, as fast as they go: no checker or witness follows them. */
public final class Stopwatch {
    private final GraphModel model;
    private final Run run;

    public Stopwatch(GraphScene scene) {
        model = GraphModel.unchecked(scene.plan(), scene.settings());
        run = new Run(model, scene.settings());
    }

    /** Empty if the run does not end well. */
    public OptionalDouble spanUs(Noise noise) {
        try (Clock clock = new Clock(model, model.newPrices(noise))) {
            run.reset(Prices.Source.TIMED_START);
            return run.finish(clock).status() == Status.OK
                    ? OptionalDouble.of(clock.makespanUs())
                    : OptionalDouble.empty();
        }
    }
}
