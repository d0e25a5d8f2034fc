package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Scene;
import java.util.function.Supplier;

/** A scene of any model. */
record ModelScene(Supplier<Model> models, Settings settings) implements Scene {
    @Override
    public Scene with(Settings changed) {
        return new ModelScene(models, changed);
    }

    @Override
    public String hash() {
        return "test";
    }

    @Override
    public boolean parallel() {
        return true;
    }

    @Override
    public Model newModel() {
        return models.get();
    }
}
