package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.syntax.Source;
import dev.dagsh.kernel.syntax.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/** The rules that keep a kernel whole. */
final class Rules {
    private static final int MAX_GROWTH = 4;
    private static final int MOST_COUNTED = 10_000;

    /** Finds a write that a copied load may not pass, in the steps from {@code from} up to {@code to}. */
    private interface Search {
        Optional<Writes.Entry> first(Address load, int from, int to);
    }

    private record Conflict(Layout.Copy copy, Pointer load, Writes.Entry write) {}

    private final Source source;
    private final Layout layout;
    private final List<Layout.Copy> copies;
    private final Writes writes;

    Rules(Source source, Layout layout) {
        this.source = source;
        this.layout = layout;
        this.copies = layout.copies(layout.constructs());
        this.writes = new Writes(layout.steps());
    }

    Optional<Objection> firstObjection(Guard guard, SameBuffers same) {
        return singleConstruct()
                .or(() -> SharedLocals.find(layout.steps(), source))
                .or(this::copiedEffect)
                .or(() -> clobberedLoad(guard))
                .or(this::tooCostly)
                .or(() -> sameBuffer(same));
    }

    private Optional<Objection> singleConstruct() {
        if (layout.constructs().size() > 1) {
            return Optional.empty();
        }
        String detail = layout.constructs().isEmpty()
                ? "it has no loop, branch or write"
                : "its only construct is at line " + line(layout.constructs().get(0));
        return Optional.of(new Objection(Reason.SINGLE_CONSTRUCT, detail, List.of()));
    }

    private Optional<Objection> copiedEffect() {
        for (Layout.Copy copy : copies) {
            Effects effects = copy.step().effects();
            boolean isWrite = !effects.writes().isEmpty();
            if (isWrite || !effects.draws().isEmpty()) {
                Span effect = isWrite
                        ? effects.writes().get(0).span()
                        : effects.draws().get(0);
                Construct into = layout.firstCopier(copy, construct -> true);
                String what = (isWrite ? "the write to " : "") + source.quote(effect);
                String label = isWrite ? "each copy would write again" : "each copy could get another value";
                return Optional.of(new Objection(
                        Reason.COPIED_EFFECT,
                        what + " (line " + source.line(effect) + ") would be repeated at line " + line(into),
                        List.of(new Objection.Mark(effect, label), copier(into))));
            }
        }
        return Optional.empty();
    }

    private Optional<Objection> clobberedLoad(Guard guard) {
        return firstConflict((load, from, to) -> writes.firstBlocked(guard, load, from, to))
                .map(conflict -> {
                    String why = Objects.requireNonNull(
                            guard.objection(Address.of(conflict.load), conflict.write.address()));
                    return describe(Reason.CLOBBERED_LOAD, conflict, "", why);
                });
    }

    private Optional<Objection> sameBuffer(SameBuffers same) {
        if (same.isEmpty()) {
            return Optional.empty();
        }
        Map<Root, List<Root>> joined = new HashMap<>();
        Function<Root, List<Root>> writtenAliases = loaded -> writes.roots().stream()
                .filter(written -> same.joins(loaded, written))
                .toList();
        return firstConflict((load, from, to) ->
                        writes.firstTo(joined.computeIfAbsent(load.root(), writtenAliases), from, to))
                .map(conflict -> {
                    String written = Objects.requireNonNull(conflict.write.address())
                            .root()
                            .name();
                    String why = written + " and " + conflict.load.root().name() + " are one buffer";
                    return describe(Reason.SAME_BUFFER, conflict, ", and " + why, why);
                });
    }

    /** Each load is tried for the last construct that copies it, since that one has the most writes between. */
    private Optional<Conflict> firstConflict(Search search) {
        for (Layout.Copy copy : copies) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            for (Pointer load : copy.step().effects().loads()) {
                Optional<Writes.Entry> write = search.first(
                        Address.of(load),
                        copy.step().position() + 1,
                        copy.into().endOfStepsSince(copy.step()));
                if (write.isPresent()) {
                    return Optional.of(new Conflict(copy, load, write.get()));
                }
            }
        }
        return Optional.empty();
    }

    private Objection describe(Reason reason, Conflict conflict, String addition, String why) {
        Step loading = conflict.copy.step();
        int written = conflict.write.position();
        Construct into = layout.firstCopier(conflict.copy, construct -> construct.endOfStepsSince(loading) > written);
        String round = written >= into.first().position() ? " in the round before" : "";
        Span load = conflict.load.span();
        String detail = source.quote(load) + " (line " + source.line(load) + ") is copied to line " + line(into)
                + " past a write at line " + source.line(conflict.write.span()) + round + addition;
        List<Objection.Mark> marks = List.of(
                new Objection.Mark(load, "this load is copied"),
                new Objection.Mark(conflict.write.span(), "written" + round + ": " + why),
                copier(into));
        return new Objection(reason, detail, marks);
    }

    private Optional<Objection> tooCostly() {
        long whole = statements(layout.steps());
        long mostCounted = Math.max(MOST_COUNTED, MAX_GROWTH * whole);
        long split = 0;
        for (Construct construct : layout.constructs()) {
            if (split <= mostCounted) {
                split += statements(construct.steps()) + layout.slice(construct).size();
            }
        }
        if (split <= MAX_GROWTH * whole) {
            return Optional.empty();
        }
        String count = split > mostCounted ? "over " + number(mostCounted) : number(split);
        Layout.Copy copy = copies.get(copies.size() - 1);
        String detail = "the constructs and their slices hold " + count + " statements, more than " + MAX_GROWTH
                + " times the kernel's " + number(whole);
        List<Objection.Mark> marks = List.of(new Objection.Mark(
                copy.step().span(), "the last of " + number(copies.size()) + " statements that are copied"));
        return Optional.of(new Objection(Reason.TOO_COSTLY, detail, marks));
    }

    private static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static long statements(List<Step> steps) {
        return steps.stream().mapToLong(step -> step.effects().statements()).sum();
    }

    private static Objection.Mark copier(Construct construct) {
        return new Objection.Mark(construct.first().span(), "this construct would recompute it");
    }

    private int line(Construct construct) {
        return source.line(construct.first().span());
    }
}
