package dev.dagsh.simulator.format.capture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The lengths of single events of one kind. */
final class Samples {
    /** So many events that each took that long. */
    private record Sample(long nanos, int events) {}

    private final List<Sample> samples = new ArrayList<>();

    void add(long nanos, int events) {
        samples.add(new Sample(nanos, events));
    }

    long median() {
        samples.sort(Comparator.comparingLong(Sample::nanos));
        long below = samples.stream().mapToLong(Sample::events).sum() / 2;
        int at = 0;
        while (below >= samples.get(at).events) {
            below -= samples.get(at++).events;
        }
        return samples.get(at).nanos;
    }
}
