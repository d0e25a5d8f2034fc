package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A program as top-level steps and constructs, and the slices that the constructs copy. */
final class Layout {
    private final List<Step> steps = new ArrayList<>();
    private final List<Construct> constructs = new ArrayList<>();
    private final Map<Root, List<Step>> simpleAssignments = new HashMap<>();

    private final IdentityHashMap<Construct, List<Step>> slices = new IdentityHashMap<>();
    private final int atWorst;

    /** Unseen code with a number below {@code atWorst} is taken to do all that it can. */
    Layout(Program program, int atWorst) {
        this.atWorst = atWorst;
        add(program.body(), null);
    }

    List<Step> steps() {
        return steps;
    }

    List<Construct> constructs() {
        return constructs;
    }

    /** The steps that a construct copies, in source order. */
    List<Step> slice(Construct construct) {
        return slices.computeIfAbsent(
                construct,
                unused -> copies(List.of(construct)).stream().map(Copy::step).toList());
    }

    /** A step in the slice of a construct. */
    record Copy(Step step, Construct into) {}

    /**
     * Each step that any of these constructs copies, in source order, with the last of them that does.
     *
     * <p>A later construct that needs a local copies all that an earlier one would for it. So going backwards, each
     * local is followed once, and the time is linear though the slices together may be quadratic.
     */
    List<Copy> copies(List<Construct> among) {
        Map<Integer, Copy> copies = new TreeMap<>();
        Set<Root> followed = new HashSet<>();
        Deque<Root> needed = new ArrayDeque<>();
        for (int i = among.size() - 1; i >= 0; i--) {
            Construct construct = among.get(i);
            for (Step step : construct.steps()) {
                step.effects().locals().stream()
                        .filter(simpleAssignments::containsKey)
                        .forEach(needed::add);
            }
            while (!needed.isEmpty()) {
                Root local = needed.pop();
                for (Step step : followed.add(local) ? assignmentsBefore(construct, local) : List.<Step>of()) {
                    if (copies.putIfAbsent(step.position(), new Copy(step, construct)) == null) {
                        needed.addAll(step.effects().locals());
                    }
                }
            }
        }
        return List.copyOf(copies.values());
    }

    /** The first construct that copies a step and passes a test, which the constructs after one that does pass too. */
    Construct firstCopier(Copy last, Predicate<Construct> test) {
        List<Construct> candidates = constructs.stream()
                .filter(construct ->
                        construct.first().position() <= last.into.first().position() && test.test(construct))
                .toList();
        int low = 0;
        int high = candidates.size() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (copies(candidates.subList(0, middle + 1)).stream()
                    .anyMatch(copy -> copy.step.position() == last.step.position())) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return candidates.get(low);
    }

    private List<Step> assignmentsBefore(Construct construct, Root local) {
        List<Step> all = simpleAssignments.getOrDefault(local, List.of());
        int count = 0;
        while (count < all.size()
                && all.get(count).position() < construct.first().position()) {
            count++;
        }
        return all.subList(0, count);
    }

    private void add(List<Statement> block, Step.@Nullable Region region) {
        List<Step> run = new ArrayList<>();
        for (Statement statement : block) {
            if (statement instanceof Statement.Region inner) {
                endRun(run);
                add(
                        inner.body(),
                        new Step.Region(steps.size(), steps.size() + count(inner.body()), region, inner.span()));
                continue;
            }
            Step step = new Step(steps.size(), statement, Effects.of(statement, atWorst), region);
            steps.add(step);
            if (statement.isContainer()) {
                endRun(run);
                constructs.add(new Construct(List.of(step)));
            } else {
                run.add(step);
                for (Root local : step.effects().localsAssigned().keySet()) {
                    simpleAssignments
                            .computeIfAbsent(local, unused -> new ArrayList<>())
                            .add(step);
                }
            }
        }
        endRun(run);
    }

    private void endRun(List<Step> run) {
        if (run.stream().anyMatch(step -> !step.effects().writes().isEmpty())) {
            constructs.add(new Construct(List.copyOf(run)));
        }
        run.clear();
    }

    private static int count(List<Statement> block) {
        int count = 0;
        for (Statement statement : block) {
            count += statement instanceof Statement.Region region ? count(region.body()) : 1;
        }
        return count;
    }
}
