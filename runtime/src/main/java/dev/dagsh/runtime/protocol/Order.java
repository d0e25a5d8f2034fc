package dev.dagsh.runtime.protocol;

import java.util.Locale;

/** The memory order of an operation, as in C++. */
public enum Order {
    RELAXED,
    ACQUIRE,
    RELEASE,
    ACQ_REL,
    SEQ_CST,
    /** Not atomic at all. */
    PLAIN;

    boolean acquires() {
        return this == ACQUIRE || this == ACQ_REL || this == SEQ_CST;
    }

    boolean releases() {
        return this == RELEASE || this == ACQ_REL || this == SEQ_CST;
    }

    /** What is left of it for a CAS that fails, and so only loads. */
    Order withoutRelease() {
        return this == ACQ_REL ? ACQUIRE : this == RELEASE ? RELAXED : this;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
