package dev.dagsh.runtime.settings;

import dev.dagsh.runtime.input.Spelling;
import java.util.Locale;

/** The three modelled runtimes. */
public enum RuntimeKind {
    HBG,
    TMR,
    HOST;

    /** Takes the short names and the real runtime's long ones. */
    public static RuntimeKind named(String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT).replace('-', '_')) {
            case "host_build_graph" -> HBG;
            case "tensormap_and_ringbuffer" -> TMR;
            default -> Spelling.choose("runtime", name, values());
        };
    }
}
