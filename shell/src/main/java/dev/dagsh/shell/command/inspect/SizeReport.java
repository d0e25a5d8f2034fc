package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.capacity.FixedLimit;
import dev.dagsh.runtime.capacity.Resource;
import dev.dagsh.runtime.capacity.RingDemand;
import dev.dagsh.runtime.capacity.Slot;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.timing.sizing.RingSize;
import dev.dagsh.simulator.timing.sizing.Sizing;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code size} answers. Each list has an entry for each ring.
 *
 * @param stalls whether the current sizes fit, but make the orchestrator wait in a timed run
 * @param safeHeap from which every larger heap fits too; null if a capture does not show all its bytes
 * @param lowerBounds which of {@code window}, {@code heap} and {@code depPool} may be too small
 */
record SizeReport(
        boolean fits,
        List<Long> window,
        List<Long> heap,
        List<Long> depPool,
        ByResource<Long> peaks,
        List<Limit> limits,
        RuntimeKind runtime,
        boolean stalls,
        ByResource<Long> noStall,
        @Nullable List<Long> safeHeap,
        List<String> lowerBounds,
        ByResource<Holder> responsible,
        List<String> runtimeEnv,
        List<String> notes,
        @TextOnly Sizing sizing)
        implements Result {
    record ByResource<T>(List<T> window, List<T> heap, List<T> depPool) {
        static <T> ByResource<T> of(Sizing sizing, Function<RingSize, T> part) {
            Function<Resource, List<T>> byRing =
                    resource -> sizing.of(resource).stream().map(part).toList();
            return new ByResource<>(
                    byRing.apply(Resource.WINDOW), byRing.apply(Resource.HEAP), byRing.apply(Resource.DEP_POOL));
        }
    }

    record Limit(FixedLimit limit, @Nullable String task, long need, long most) {}

    /**
     * The most that a ring needs: as {@code task} is submitted, for the tasks from {@code oldest} on. Those are null if
     * it needs nothing.
     *
     * @param scope where that of the oldest begins in the user's program, if a capture says
     */
    record Holder(
            long need,
            @Nullable String task,
            @Nullable String oldest,
            @Nullable String scope) {
        static Holder of(RingSize size) {
            RingDemand.Need need = size.need();
            if (need.amount() == 0) {
                return new Holder(0, null, null, null);
            }
            Slot oldest = need.ring().slots().get(need.oldest());
            return new Holder(
                    need.amount(), need.ring().slots().get(need.slot()).name(), oldest.name(), oldest.site());
        }
    }

    static SizeReport of(Sizing sizing, Optional<String> runtimeGuess) {
        ByResource<Long> least = ByResource.of(sizing, RingSize::least);
        return new SizeReport(
                sizing.fits(),
                least.window,
                least.heap,
                least.depPool,
                ByResource.of(sizing, RingSize::peak),
                sizing.limits().stream().map(SizeReport::limit).toList(),
                sizing.runtime(),
                sizing.fits() && all(sizing).anyMatch(RingSize::stalls),
                ByResource.of(sizing, RingSize::unstalled),
                sizing.safeHeaps().isEmpty() ? null : sizing.safeHeaps(),
                all(sizing)
                        .filter(RingSize::lowerBound)
                        .map(size -> size.resource() == Resource.DEP_POOL ? "depPool" : Spelling.of(size.resource()))
                        .distinct()
                        .toList(),
                ByResource.of(sizing, Holder::of),
                runtimeEnv(sizing, RingSize::least),
                Stream.concat(
                                runtimeGuess.map(guess -> "The runtime is " + guess + ".").stream(),
                                sizing.notes().stream())
                        .toList(),
                sizing);
    }

    private static Limit limit(FixedLimit.Breach breach) {
        Task task = breach.task();
        return new Limit(breach.limit(), task == null ? null : task.name(), breach.need(), breach.most());
    }

    /** hbg has no dependency pool. */
    static List<Resource> resources(Sizing sizing) {
        return sizing.runtime() == RuntimeKind.TMR
                ? List.of(Resource.values())
                : List.of(Resource.WINDOW, Resource.HEAP);
    }

    static Stream<RingSize> all(Sizing sizing) {
        return resources(sizing).stream().flatMap(resource -> sizing.of(resource).stream());
    }

    /** Fields, since later versions of the real runtime read no variables. */
    static List<String> runtimeEnv(Sizing sizing, Function<RingSize, Long> size) {
        return resources(sizing).stream()
                .map(resource -> {
                    List<Long> sizes = sizing.of(resource).stream().map(size).toList();
                    return "config.runtime_env." + resource.field() + " = "
                            + (sizes.size() == 1 ? sizes.get(0) : sizes);
                })
                .toList();
    }

    @Override
    public Verdict verdict() {
        return fits ? Verdict.OK : Verdict.FOUND;
    }

    @Override
    public void text(Text out) {
        new SizeText(this, out).write();
    }
}
