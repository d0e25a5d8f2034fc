package dev.dagsh.shell.render;

import dev.dagsh.runtime.machine.FaultKind;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** What a result means for the exit status and for {@code expect}, with the kinds of fault that it holds. */
public record Verdict(Exit exit, List<FaultKind> faults) {
    public static final Verdict OK = new Verdict(Exit.OK, List.of());
    public static final Verdict INCONCLUSIVE = new Verdict(Exit.INCONCLUSIVE, List.of());
    /** Something other than a fault was found, such as a hazard or a mismatch. */
    public static final Verdict FOUND = new Verdict(Exit.FOUND, List.of());
    /** The result is partial. It is printed, and then the script or program stops. */
    public static final Verdict INTERRUPTED = new Verdict(Exit.INTERRUPTED, List.of());

    public static Verdict faults(Collection<FaultKind> kinds) {
        return new Verdict(Exit.FOUND, kinds.stream().distinct().sorted().toList());
    }

    /** The verdict on this result and another together. */
    public Verdict and(Verdict other) {
        var kinds = Stream.concat(faults.stream(), other.faults.stream());
        return new Verdict(exit.or(other.exit), kinds.distinct().sorted().toList());
    }
}
