package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What is compiled and launched as one: a construct after its slice, or all of a kernel that stays whole.
 *
 * @param copied how many of the statements are the slice
 * @param loaded the ndarrays and fields that it reads
 * @param written those that it writes
 * @param hasOutput whether it prints, asserts or returns
 */
public record Piece(List<Statement> statements, int copied, Set<Root> loaded, Set<Root> written, boolean hasOutput) {
    static Piece of(List<Step> slice, List<Step> own) {
        Set<Root> loaded = new LinkedHashSet<>();
        Set<Root> written = new LinkedHashSet<>();
        boolean hasOutput = false;
        List<Step> steps = new ArrayList<>(slice);
        steps.addAll(own);
        List<Statement> statements = new ArrayList<>();
        for (Step step : steps) {
            statements.add(step.statement());
            step.effects().loads().forEach(load -> loaded.add(load.root()));
            for (Effects.Write write : step.effects().writes()) {
                if (write.target() == null) {
                    hasOutput = true;
                } else if (!write.target().root().isLocal()) {
                    written.add(write.target().root());
                }
            }
        }
        return new Piece(statements, slice.size(), loaded, written, hasOutput);
    }

    /** Its statements after the slice. */
    public List<Statement> own() {
        return statements.subList(copied, statements.size());
    }
}
