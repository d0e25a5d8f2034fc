package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Source;
import dev.dagsh.kernel.syntax.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a local whose value would have to pass from one construct to another, or from one round to the next. */
final class SharedLocals {
    private record Use(Step step, Span span, boolean assigns) {}

    private final Source source;
    private final Map<Root, List<Use>> uses = new LinkedHashMap<>();

    private SharedLocals(Source source) {
        this.source = source;
    }

    static Optional<Objection> find(List<Step> steps, Source source) {
        SharedLocals locals = new SharedLocals(source);
        for (Step step : steps) {
            step.effects().localsRead().forEach((local, span) -> locals.add(local, new Use(step, span, false)));
            step.effects().localsAssigned().forEach((local, span) -> locals.add(local, new Use(step, span, true)));
        }
        return locals.uses.entrySet().stream()
                .flatMap(local -> locals
                        .acrossConstructs(local.getKey(), local.getValue())
                        .or(() -> locals.acrossRounds(local.getKey(), local.getValue()))
                        .stream())
                .findFirst();
    }

    private void add(Root local, Use use) {
        uses.computeIfAbsent(local, unused -> new ArrayList<>()).add(use);
    }

    private Optional<Objection> acrossConstructs(Root local, List<Use> all) {
        return all.stream()
                .filter(use -> use.assigns && use.step.statement().isContainer())
                .findFirst()
                .flatMap(inside -> all.stream()
                        .filter(use -> use.step.position() != inside.step.position())
                        .filter(use -> !use.assigns || use.step.statement().isContainer())
                        .findFirst()
                        .map(other -> shared(local, inside, other)));
    }

    private Objection shared(Root local, Use inside, Use other) {
        String verb = other.assigns ? "assigned" : "read";
        String detail =
                local.name() + " is assigned at line " + source.line(inside.span) + ", inside the construct at line "
                        + source.line(inside.step.span()) + ", and " + verb + " at line " + source.line(other.span);
        return new Objection(
                Reason.SHARED_LOCAL,
                detail,
                List.of(
                        new Objection.Mark(inside.span, "assigned inside a construct"),
                        new Objection.Mark(other.span, verb + " outside that construct")));
    }

    /** A local belongs to the block of its first use, which is an assignment. */
    private Optional<Objection> acrossRounds(Root local, List<Use> all) {
        Use first = all.get(0);
        for (Use use : all) {
            Step.Region region = use.step.region();
            if (use.assigns && region != null && region.start() > first.step.position()) {
                String detail = local.name() + " (line " + source.line(first.span) + ") is assigned at line "
                        + source.line(use.span) + ", inside the do_while at line " + source.line(region.span());
                List<Objection.Mark> marks = List.of(
                        new Objection.Mark(first.span, "belongs outside the do_while"),
                        new Objection.Mark(use.span, "assigned inside it, so one round would hand it to the next"));
                return Optional.of(new Objection(Reason.SHARED_LOCAL, detail, marks));
            }
        }
        return Optional.empty();
    }
}
