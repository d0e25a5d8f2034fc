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

    private final Source home;
    private final Map<Root, List<Use>> uses = new LinkedHashMap<>();

    private SharedLocals(Source home) {
        this.home = home;
    }

    static Optional<Objection> find(List<Step> steps, Source home) {
        SharedLocals locals = new SharedLocals(home);
        for (Step step : steps) {
            step.effects().localsRead().forEach((local, span) -> locals.add(local, new Use(step, span, false)));
            step.effects().localsAssigned().forEach((local, span) -> locals.add(local, new Use(step, span, true)));
        }
        return locals.uses.entrySet().stream()
                .filter(local -> spansSteps(local.getValue()))
                .flatMap(local -> locals
                        .acrossConstructs(local.getKey(), local.getValue())
                        .or(() -> locals.acrossRounds(local.getKey(), local.getValue()))
                        .stream())
                .findFirst();
    }

    /** Most locals live in one container. */
    private static boolean spansSteps(List<Use> all) {
        return all.get(0).step.position() != all.get(all.size() - 1).step.position();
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
        if (local.isHidden()) {
            return new Objection(
                    Reason.SHARED_LOCAL,
                    inside.span.quote() + " (" + inside.span.place(home)
                            + ") becomes an if that assigns a hidden local",
                    List.of(new Objection.Mark(inside.span, "qd.select, & and | would not")));
        }
        String verb = other.assigns ? "assigned" : "read";
        String detail = local.name() + " is assigned at " + inside.span.place(home) + ", inside the construct at "
                + inside.step.span().place(home) + ", and " + verb + " at " + other.span.place(home);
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
                String detail =
                        local.name() + " (" + first.span.place(home) + ") is assigned at " + use.span.place(home)
                                + ", inside the do_while at " + region.span().place(home);
                List<Objection.Mark> marks = List.of(
                        new Objection.Mark(first.span, "belongs outside the do_while"),
                        new Objection.Mark(use.span, "assigned inside it, so one round would hand it to the next"));
                return Optional.of(new Objection(Reason.SHARED_LOCAL, detail, marks));
            }
        }
        return Optional.empty();
    }
}
