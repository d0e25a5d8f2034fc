package dev.dagsh.runtime.kernel.decide;

import dev.dagsh.runtime.kernel.ir.Root;
import dev.dagsh.runtime.kernel.ir.Statement;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is compiled and launched as one: a construct after its slice, or all of a kernel that stays whole.
 *
 * @param loaded the ndarrays and fields that it reads
 * @param written those that it writes
 * @param hasOutput whether it prints, asserts or returns
 */
public record Piece(
        List<Statement> slice, List<Statement> own, Set<Root> loaded, Set<Root> written, boolean hasOutput) {
    static Piece of(List<Step> slice, List<Step> own) {
        Set<Root> loaded = new LinkedHashSet<>();
        Set<Root> written = new LinkedHashSet<>();
        boolean hasOutput = false;
        for (Step step : Stream.concat(slice.stream(), own.stream()).toList()) {
            step.effects().loads().forEach(load -> loaded.add(load.root()));
            for (Effects.Write write : step.effects().writes()) {
                if (write.target() == null) {
                    hasOutput = true;
                } else if (!write.target().root().isLocal()) {
                    written.add(write.target().root());
                }
            }
        }
        return new Piece(statements(slice), statements(own), loaded, written, hasOutput);
    }

    /** What it runs, in order. */
    public List<Statement> statements() {
        return Stream.concat(slice.stream(), own.stream()).toList();
    }

    private static List<Statement> statements(List<Step> steps) {
        return steps.stream().map(Step::statement).toList();
    }
}
