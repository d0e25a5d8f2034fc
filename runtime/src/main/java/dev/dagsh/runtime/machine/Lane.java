package dev.dagsh.runtime.machine;

/** A core's place in its cluster. In a mask of lanes, its bit is its ordinal. */
public enum Lane {
    AIC,
    AIV0,
    AIV1;

    /** {@code aic} or {@code aiv}. */
    public String coreType() {
        return this == AIC ? "aic" : "aiv";
    }
}
