package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.syntax.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a kernel splits.
 *
 * @param objection what keeps it whole, or null if it splits
 * @param pieces one for each construct if it splits, else one in all
 */
public record Decision(int constructs, @Nullable Objection objection, List<Piece> pieces) {
    public static Decision of(Source source, Program program, Guard guard, SameBuffers same) {
        Layout layout = new Layout(program);
        Objection objection =
                new Rules(source, layout).firstObjection(guard, same).orElse(null);
        List<Piece> pieces = objection != null
                ? List.of(Piece.of(List.of(), layout.steps()))
                : layout.constructs().stream()
                        .map(construct -> Piece.of(layout.slice(construct), construct.steps()))
                        .toList();
        return new Decision(layout.constructs().size(), objection, pieces);
    }
}
