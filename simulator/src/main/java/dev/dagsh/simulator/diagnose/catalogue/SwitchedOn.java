package dev.dagsh.simulator.diagnose.catalogue;

import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The defects that take effect in a scene. Whoever may know of them asks here, for those who may not. */
public final class SwitchedOn {
    private SwitchedOn() {}

    public static List<Defect> in(Settings settings) {
        return settings.defects().stream().filter(settings::has).toList();
    }

    /** The same scene with every defect off. Null if none is on. */
    public static @Nullable Scene repaired(Scene scene) {
        Settings settings = scene.settings();
        return scene instanceof GraphScene && !in(settings).isEmpty()
                ? scene.with(settings.with(Setting.DEFECT, "none"))
                : null;
    }
}
