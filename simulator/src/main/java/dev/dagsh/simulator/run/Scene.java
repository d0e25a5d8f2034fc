package dev.dagsh.simulator.run;

import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Settings;
import java.util.Optional;

/** Something to run, with its settings: a graph, or a user's own protocol. Immutable. */
public interface Scene {
    Settings settings();

    Scene with(Settings settings);

    /** Equal for scenes that differ at most in their settings. */
    String hash();

    /** Whether several threads may each run a model of it at once. */
    boolean parallel();

    /** A model of its own for one thread, with the checkers attached. */
    Model newModel();

    /** Later models start without what earlier ones have learnt; see {@link Model#learntBytes}. */
    default void forget() {}

    /** If a user's code takes part: the variables outside the model that it has been seen to write, in words. */
    default Optional<String> outerVariables() {
        return Optional.empty();
    }

    /** A name for a task of one of its models, which the task keeps in a smaller scene. */
    default String taskName(Model model, int task) {
        return model.taskNames().get(task);
    }
}
