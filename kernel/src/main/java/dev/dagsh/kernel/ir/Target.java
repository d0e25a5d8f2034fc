package dev.dagsh.kernel.ir;

import java.util.List;

/** The left side of an assignment. */
public sealed interface Target permits Pointer, Target.Unpack {
    /** {@code a, b = ...}. */
    record Unpack(List<Target> targets) implements Target {}
}
