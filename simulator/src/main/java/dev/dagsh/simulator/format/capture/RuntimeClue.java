package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * What a capture's files tell of the runtime that wrote them.
 *
 * @param runtime null if they tell nothing
 * @param guess why, if they do not name one that dagsh knows
 * @param unknownName the one that they name, if dagsh has no model of it
 */
record RuntimeClue(
        @Nullable RuntimeKind runtime,
        @Nullable String guess,
        @Nullable String unknownName) {
    static RuntimeClue of(DepsFile deps, MeasuredRun run) {
        String name = deps.runtime != null ? deps.runtime : run.runtime();
        if (name != null) {
            try {
                return new RuntimeClue(RuntimeKind.named(name), null, null);
            } catch (BadInputException e) {
                return new RuntimeClue(null, "dagsh has no model of '" + name + "'", name);
            }
        }
        if (deps.ids().anyMatch(Origin::isNode)) {
            return guess(RuntimeKind.HBG, "an id is of a recorded graph's node");
        }
        if (deps.hasFlags) {
            return guess(RuntimeKind.TMR, "its edges have flags");
        }
        if (deps.ids().anyMatch(Origin::hasRing)) {
            return guess(RuntimeKind.TMR, "an id has a ring");
        }
        return run.submitsOnChip()
                ? guess(RuntimeKind.TMR, "its orchestrator ran on the chip")
                : guess(null, "nothing in it points to tmr");
    }

    private static RuntimeClue guess(@Nullable RuntimeKind runtime, String evidence) {
        return new RuntimeClue(runtime, "the capture names no runtime, and " + evidence, null);
    }

    Settings applyTo(Settings settings) {
        return runtime == null ? settings : settings.with(Setting.RUNTIME, Spelling.of(runtime));
    }
}
