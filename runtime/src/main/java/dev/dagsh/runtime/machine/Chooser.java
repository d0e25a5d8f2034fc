package dev.dagsh.runtime.machine;

/** Decides a step that has several outcomes. See {@link Memory#choose}. */
@FunctionalInterface
public interface Chooser {
    /** One of 0 to {@code count - 1}. There are at least two. */
    int alternative(int count);
}
