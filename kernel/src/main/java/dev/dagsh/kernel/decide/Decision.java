package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.syntax.Source;
import dev.dagsh.kernel.syntax.Span;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Whether a kernel splits. Where it has unseen code, it is whole if it is so even when that code does nothing, and
 * splits if it does so even when that code does its worst. Each rule only gains from more reads and writes, so the
 * two cases bound all the others.
 *
 * @param objection what keeps it whole, or null if it splits
 * @param pieces one for each construct if it splits, one in all if it is whole, and none if that is not known
 * @param distinct the pairs of arrays that a split takes to be separate buffers, the loaded one first
 * @param passed the unseen calls that a split copies a load past, taking them not to print or assert
 */
public record Decision(
        int constructs,
        @Nullable Objection objection,
        List<Piece> pieces,
        List<List<String>> distinct,
        List<Span> passed) {

    /** Lines in {@code home} are named without their file. */
    public static Decision of(Source home, Program program, Guard guard, SameBuffers same) {
        IntFunction<Rules> withWorst = count -> new Rules(home, program, count, guard, same);
        Rules worst = withWorst.apply(program.unseen().size());
        Objection certain = certain(worst, program, withWorst);
        return certain == null && worst.objection() != null
                ? unknown(hang(program, withWorst))
                : of(worst, certain, program);
    }

    /** The decision if both cases give the very same reason, so that seeing more could change nothing; else null. */
    public static @Nullable Decision ifFirm(Source home, Program program, Guard guard, SameBuffers same) {
        IntFunction<Rules> withWorst = count -> new Rules(home, program, count, guard, same);
        Rules worst = withWorst.apply(program.unseen().size());
        Objection doubt = worst.objection();
        Objection certain = certain(worst, program, withWorst);
        return doubt == null || (certain != null && certain.reason() == doubt.reason())
                ? of(worst, certain, program)
                : null;
    }

    /** No decision, for an objection whose reason is {@link Reason#UNSUPPORTED}. */
    public static Decision unknown(Objection objection) {
        return new Decision(0, objection, List.of(), List.of(), List.of());
    }

    public boolean isKnown() {
        return objection == null || objection.reason() != Reason.UNSUPPORTED;
    }

    public boolean splits() {
        return objection == null;
    }

    /** What keeps the kernel whole even if its unseen code does nothing, or null. */
    private static @Nullable Objection certain(Rules worst, Program program, IntFunction<Rules> withWorst) {
        return worst.objection() == null || program.unseen().isEmpty()
                ? worst.objection()
                : withWorst.apply(0).objection();
    }

    private static Decision of(Rules worst, @Nullable Objection objection, Program program) {
        Layout layout = worst.layout();
        int constructs = layout.constructs().size();
        if (objection != null) {
            List<Piece> whole = List.of(Piece.of(List.of(), layout.steps(), program));
            return new Decision(constructs, qualified(objection, layout), whole, List.of(), List.of());
        }
        List<Piece> pieces = layout.constructs().stream()
                .map(construct -> Piece.of(layout.slice(construct), construct.steps(), program))
                .toList();
        return new Decision(
                constructs,
                null,
                pieces,
                worst.loads().assumedDistinct(),
                worst.loads().unseenPassed());
    }

    /** Blames the first unseen code whose worst case, with those before it, keeps the kernel whole. */
    private static Objection hang(Program program, IntFunction<Rules> withWorst) {
        int harmless = 0;
        int harmful = program.unseen().size();
        while (harmful - harmless > 1) {
            int middle = (harmless + harmful) >>> 1;
            if (withWorst.apply(middle).objection() == null) {
                harmless = middle;
            } else {
                harmful = middle;
            }
        }
        Node.Unseen unseen = program.unseen().get(harmless);
        Objection atWorst = Objects.requireNonNull(withWorst.apply(harmful).objection());
        return new Objection(
                Reason.UNSUPPORTED,
                "the decision hangs on " + unseen.span().quote() + " (" + unseen.cause() + "): at worst, "
                        + atWorst.detail(),
                List.of(new Objection.Mark(unseen.span(), "")));
    }

    /** Says so if the code at fault is compiled only under some setting. */
    private static Objection qualified(Objection objection, Layout layout) {
        for (Objection.Mark mark : objection.marks()) {
            for (Step step : layout.steps()) {
                String setting = step.effects().settingAround(mark.span());
                if (setting != null) {
                    String detail = objection.detail() + "; that code hangs on " + setting + ", which -D can set";
                    return new Objection(objection.reason(), detail, objection.marks());
                }
            }
        }
        return objection;
    }
}
