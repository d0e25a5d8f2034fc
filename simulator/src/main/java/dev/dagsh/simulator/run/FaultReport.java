package dev.dagsh.simulator.run;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import java.util.List;

/**
 * A fault as people read it.
 *
 * @param message whole sentences, one a line
 * @param actor who took the last step; for a deadlock, the first actor that waits
 * @param step the last step, counted from 1
 */
public record FaultReport(FaultKind kind, String message, String actor, long step, Involved involves) {
    /** What the message names: tasks, actors and cells as a trace writes them, and the earlier steps that it cites. */
    public record Involved(List<String> tasks, List<String> actors, List<String> cells, List<Long> steps) {
        public static final Involved NOTHING = new Involved(List.of(), List.of(), List.of(), List.of());

        static Involved in(Phrase message, Model model) {
            return new Involved(
                    message.tasks().stream().map(model.taskNames()::get).toList(),
                    message.actors().stream()
                            .map(actor -> model.actors().get(actor).name())
                            .toList(),
                    message.cells().stream()
                            .map(model.memory().layout()::nameOf)
                            .toList(),
                    message.steps());
        }
    }
}
