package dev.dagsh.runtime.settings;

import dev.dagsh.runtime.input.Spelling;

/** The three modelled runtimes. */
public enum RuntimeKind {
    HBG,
    TMR,
    HOST;

    /** Takes the short names and the real runtime's long ones. */
    public static RuntimeKind named(String name) {
        return switch (Spelling.key(name)) {
            case "hostbuildgraph" -> HBG;
            case "tensormapandringbuffer" -> TMR;
            default -> Spelling.choose("runtime", name, values());
        };
    }
}
