package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Program;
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
 * @param written those that it writes, or that unseen code in it may
 * @param hasOutput whether it prints, asserts or returns
 */
public record Piece(List<Statement> statements, int copied, Set<Root> loaded, Set<Root> written, boolean hasOutput) {

    static Piece of(List<Step> slice, List<Step> own, Program program) {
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
            for (Node.Unseen unseen : step.effects().unseen()) {
                written.addAll(unseen.reach().given());
                program.arrays().stream().filter(unseen.reach()::covers).forEach(written::add);
            }
        }
        return new Piece(
                statements, slice.size(), withMembers(loaded, program), withMembers(written, program), hasOutput);
    }

    /** Its statements after the slice. */
    public List<Statement> own() {
        return statements.subList(copied, statements.size());
    }

    /** To touch a whole struct is to touch each member. */
    private static Set<Root> withMembers(Set<Root> roots, Program program) {
        for (Root struct : roots.stream().filter(Root::isStruct).toList()) {
            program.arrays().stream().filter(struct::overlaps).forEach(roots::add);
        }
        return roots;
    }
}
