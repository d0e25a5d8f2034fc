package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.syntax.Source;
import dev.dagsh.kernel.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rules about loads that a construct would repeat after a write. */
final class CopiedLoads {
    /** A load, and the steps that run between it and the last construct to copy it, which has the most of them. */
    private record Load(Layout.Copy copy, Pointer pointer, Address address, int from, int to) {}

    private final Source home;
    private final Layout layout;
    private final Writes writes;
    private final List<Step> doubtful;
    private final List<Load> loads = new ArrayList<>();

    CopiedLoads(Source home, Layout layout, List<Layout.Copy> copies) {
        this.home = home;
        this.layout = layout;
        for (Layout.Copy copy : copies) {
            for (Pointer load : copy.step().effects().loads()) {
                int to = copy.into().endOfStepsSince(copy.step());
                loads.add(new Load(copy, load, Address.of(load), copy.step().position() + 1, to));
            }
        }
        this.writes = new Writes(loads.isEmpty() ? List.of() : layout.steps());
        this.doubtful = layout.steps().stream()
                .filter(step -> !step.effects().unseen().isEmpty())
                .toList();
    }

    Optional<Objection> clobbered(Guard guard) {
        return first(load -> writes.firstBlocked(guard, load.address, load.from, load.to)
                .map(write -> {
                    String why = Objects.requireNonNull(guard.objection(load.address, write.address()));
                    return describe(Reason.CLOBBERED_LOAD, load, write, "", why);
                }));
    }

    /** {@code aliases} gives the arrays that are one buffer with a loaded one. */
    Optional<Objection> pastUnseenCode(Guard guard, Function<Root, List<Root>> aliases) {
        return first(load -> unseenBetween(load)
                .filter(unseen -> guard.mayBlock(load.address, unseen.reach())
                        || aliases.apply(load.address.root()).stream().anyMatch(unseen.reach()::covers))
                .findFirst()
                .map(unseen -> new Objection(
                        Reason.CLOBBERED_LOAD, "it blocks the copy of " + quoted(load.pointer.span()), List.of())));
    }

    Optional<Objection> inSameBuffer(SameBuffers same) {
        Map<Root, List<Root>> joined = new HashMap<>();
        Function<Root, List<Root>> writtenAliases = loaded -> writes.roots().stream()
                .filter(written -> same.joins(loaded, written))
                .toList();
        return first(load -> writes.firstTo(
                        joined.computeIfAbsent(load.address.root(), writtenAliases), load.from, load.to)
                .map(write -> {
                    String why = Objects.requireNonNull(write.address()).root().name() + " and "
                            + load.address.root().name() + " are one buffer";
                    return describe(Reason.SAME_BUFFER, load, write, ", and " + why, why);
                }));
    }

    /** Each loaded array with each other that is written between: the pairs that must not be one buffer. */
    List<List<String>> assumedDistinct() {
        Set<List<String>> pairs = new LinkedHashSet<>();
        for (Load load : loads) {
            Root loaded = load.address.root();
            for (Root written : writes.roots()) {
                if (!written.overlaps(loaded)
                        && !written.isBeside(loaded)
                        && writes.firstTo(List.of(written), load.from, load.to).isPresent()) {
                    pairs.add(List.of(loaded.name(), written.name()));
                }
            }
        }
        return List.copyOf(pairs);
    }

    List<Span> unseenPassed() {
        return loads.stream()
                .flatMap(this::unseenBetween)
                .map(Node.Unseen::span)
                .distinct()
                .toList();
    }

    private Stream<Node.Unseen> unseenBetween(Load load) {
        return doubtful.stream()
                .filter(step -> step.position() >= load.from && step.position() < load.to)
                .flatMap(step -> step.effects().unseen().stream());
    }

    private Optional<Objection> first(Function<Load, Optional<Objection>> rule) {
        for (Load load : loads) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            Optional<Objection> objection = rule.apply(load);
            if (objection.isPresent()) {
                return objection;
            }
        }
        return Optional.empty();
    }

    private Objection describe(Reason reason, Load load, Writes.Entry write, String addition, String why) {
        Step loading = load.copy.step();
        Construct into =
                layout.firstCopier(load.copy, construct -> construct.endOfStepsSince(loading) > write.position());
        String round = write.position() >= into.first().position() ? " in the round before" : "";
        String detail = quoted(load.pointer.span()) + " is copied to "
                + into.first().span().place(home) + " past a write at "
                + write.span().place(home) + round + addition;
        List<Objection.Mark> marks = List.of(
                new Objection.Mark(load.pointer.span(), "this load is copied"),
                new Objection.Mark(write.span(), "written" + round + ": " + why),
                into.asCopier());
        return new Objection(reason, detail, marks);
    }

    private String quoted(Span span) {
        return span.quote() + " (" + span.place(home) + ")";
    }
}
