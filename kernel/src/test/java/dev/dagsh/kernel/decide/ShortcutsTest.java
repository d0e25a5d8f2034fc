package dev.dagsh.kernel.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.kernel.KernelGenerator;
import dev.dagsh.kernel.Kernels;
import dev.dagsh.kernel.expand.Expansion;
import dev.dagsh.kernel.expand.Switches;
import dev.dagsh.kernel.imports.Modules;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the linear-time searches to their slow definitions, on generated kernels. */
class ShortcutsTest {
    private static final List<Layout> LAYOUTS = IntStream.range(0, 200)
            .mapToObj(seed ->
                    Modules.parse("k.py", KernelGenerator.file(seed)).kernels().get(0))
            .map(kernel -> Expansion.expand(
                    kernel, new Modules(List.of(), Kernels::read), new Switches(Map.of()), Expansion.Depth.EVERYWHERE))
            .map(program -> new Layout(program, 0))
            .toList();

    @Test
    void eachCopyIsPairedWithItsFirstAndLastConstruct() {
        for (Layout layout : LAYOUTS) {
            Map<Step, List<Construct>> copiers = new HashMap<>();
            for (Construct construct : layout.constructs()) {
                List<Step> slice = slice(layout, construct);
                assertThat(layout.slice(construct)).isEqualTo(slice);
                slice.forEach(step -> copiers.computeIfAbsent(step, unused -> new ArrayList<>())
                        .add(construct));
            }
            assertThat(layout.copies(layout.constructs()))
                    .hasSize(copiers.size())
                    .allSatisfy(copy -> assertThat(copiers.get(copy.step()))
                            .startsWith(layout.firstCopier(copy, construct -> true))
                            .endsWith(copy.into()));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theIndexFindsTheFirstBlockedWrite(Guard guard) {
        for (Layout layout : LAYOUTS) {
            List<Step> steps = layout.steps();
            Writes writes = new Writes(steps);
            for (Step step : steps) {
                for (Pointer pointer : step.effects().loads()) {
                    Address load = Address.of(pointer);
                    Optional<Span> expected = steps.subList(step.position(), steps.size() - 1).stream()
                            .flatMap(later -> later.effects().writes().stream())
                            .filter(write ->
                                    guard.objection(load, write.target() == null ? null : Address.of(write.target()))
                                            != null)
                            .map(Effects.Write::span)
                            .findFirst();
                    assertThat(writes.firstBlocked(guard, load, step.position(), steps.size() - 1)
                                    .map(Writes.Entry::span))
                            .isEqualTo(expected);
                }
            }
        }
    }

    private static List<Step> slice(Layout layout, Construct construct) {
        Set<Root> locals = new HashSet<>();
        List<Step> taken = construct.steps();
        while (locals.addAll(
                taken.stream().flatMap(step -> step.effects().locals().stream()).toList())) {
            taken = layout.steps().subList(0, construct.first().position()).stream()
                    .filter(step -> !step.statement().isContainer())
                    .filter(step -> !Collections.disjoint(
                            step.effects().localsAssigned().keySet(), locals))
                    .toList();
        }
        return locals.isEmpty() ? List.of() : taken;
    }
}
