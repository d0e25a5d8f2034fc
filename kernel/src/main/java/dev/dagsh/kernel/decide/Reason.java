package dev.dagsh.kernel.decide;

/** Why a kernel stays whole. The rules are tried in this order. */
public enum Reason {
    UNSUPPORTED,
    CONCURRENT_REGION,
    SINGLE_CONSTRUCT,
    SHARED_LOCAL,
    COPIED_EFFECT,
    CLOBBERED_LOAD,
    TOO_COSTLY,
    SAME_BUFFER
}
