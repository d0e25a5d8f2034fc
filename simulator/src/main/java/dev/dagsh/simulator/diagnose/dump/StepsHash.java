package dev.dagsh.simulator.diagnose.dump;

import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.replay.Step;
import java.util.HexFormat;

/** A hash of who took which step, about what, with which outcome and with what events. It holds no address, so a layout may change. */
final class StepsHash {
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private final Model model;
    private long hash = FNV_BASIS;

    StepsHash(Model model) {
        this.model = model;
    }

    void add(Step step) {
        mix(model.actors().get(step.actor()).name().hashCode());
        mix(step.name().hashCode());
        mix(step.task());
        if (step.alternative() > 0) {
            mix(step.alternative());
        }
        for (Step.Emitted emitted : step.events()) {
            mix(emitted.event().name().hashCode());
            mix(emitted.task());
            mix(emitted.value());
        }
    }

    private void mix(long value) {
        hash = Long.rotateLeft((hash ^ value) * FNV_PRIME, Byte.SIZE);
    }

    String hex() {
        return HexFormat.of().toHexDigits(hash);
    }
}
