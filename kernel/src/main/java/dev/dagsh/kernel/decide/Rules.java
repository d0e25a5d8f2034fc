package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.syntax.Source;
import dev.dagsh.kernel.syntax.Span;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules that keep a kernel whole, tried on one guess at what its unseen code does. */
final class Rules {
    private static final int MAX_GROWTH = 4;
    private static final int MOST_COUNTED = 10_000;

    private final Source home;
    private final Program program;
    private final Layout layout;
    private final List<Layout.Copy> copies;
    private final CopiedLoads loads;
    private final @Nullable Objection objection;

    /** The first {@code atWorst} pieces of unseen code do all that they can. The others do nothing, at great length. */
    Rules(Source home, Program program, int atWorst, Guard guard, SameBuffers same) {
        this.home = home;
        this.program = program;
        this.layout = new Layout(program, atWorst);
        this.copies = layout.copies(layout.constructs());
        this.loads = new CopiedLoads(home, layout, copies);
        this.objection = concurrentRegion()
                .or(this::singleConstruct)
                .or(() -> SharedLocals.find(layout.steps(), home))
                .or(this::copiedEffect)
                .or(() -> loads.clobbered(guard))
                .or(() -> loads.pastUnseenCode(guard, loaded -> same.joinedTo(loaded, program.arrays())))
                .or(() -> atWorst == program.unseen().size() ? tooCostly() : Optional.empty())
                .or(() -> loads.inSameBuffer(same))
                .orElse(null);
    }

    /** That of the first rule that applies, or null. */
    @Nullable
    Objection objection() {
        return objection;
    }

    Layout layout() {
        return layout;
    }

    CopiedLoads loads() {
        return loads;
    }

    private Optional<Objection> concurrentRegion() {
        return Optional.ofNullable(program.concurrent())
                .map(span -> new Objection(
                        Reason.CONCURRENT_REGION,
                        "it opens a stream at " + span.place(home) + ", and streams share one buffer of temporaries",
                        List.of(new Objection.Mark(span, "this block runs beside the others"))));
    }

    private Optional<Objection> singleConstruct() {
        if (layout.constructs().size() > 1) {
            return Optional.empty();
        }
        String detail = layout.constructs().isEmpty()
                ? "it has no loop, branch or write"
                : "its only construct is at " + place(layout.constructs().get(0));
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
                String what = (isWrite ? "the write to " : "") + effect.quote();
                String label = isWrite ? "each copy would write again" : "each copy could get another value";
                return Optional.of(new Objection(
                        Reason.COPIED_EFFECT,
                        what + " (" + effect.place(home) + ") would be repeated at " + place(into),
                        List.of(new Objection.Mark(effect, label), into.asCopier())));
            }
        }
        return Optional.empty();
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

    private String place(Construct construct) {
        return construct.first().span().place(home);
    }
}
