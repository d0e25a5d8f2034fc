package dev.dagsh.kernel.expand;

import static dev.dagsh.kernel.expand.Meaning.Nothing.NOTHING;

import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Binding;
import dev.dagsh.kernel.syntax.ClassDefinition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out what a name is from all the places that bind it. Outer names and attributes share this. */
final class Declarations {
    /** Makes the root that a name stands for. */
    interface Namer {
        Root root(Root.Kind kind, ArrayType type, String declaration);
    }

    private static final Meaning NONE = Meaning.of(Value.Symbol.NONE);
    private static final int MAX_STRUCT_DEPTH = 8;

    private Declarations() {}

    /**
     * What several bindings agree on; {@code Nothing} if they do not. {@code None} is taken for a placeholder, and so a
     * constant counts only if it stands alone.
     */
    static Meaning agreed(List<Meaning> meanings) {
        if (meanings.size() == 1) {
            return meanings.get(0);
        }
        List<Meaning> distinct = meanings.stream()
                .filter(meaning -> !meaning.equals(NONE))
                .distinct()
                .toList();
        if (distinct.size() == 1 && !(distinct.get(0) instanceof Meaning.Computed)) {
            return distinct.get(0);
        }
        return !distinct.isEmpty()
                        && distinct.stream().allMatch(Meaning.Type.class::isInstance)
                        && distinct.get(0) instanceof Meaning.Type first
                ? new Meaning.Type(first.type(), false)
                : NOTHING;
    }

    /** What an assignment in outer code gives. Only a dotted name makes an alias of something opaque. */
    static Meaning assigned(Expr value, Frame outer) {
        Meaning meaning = outer.budget().inExpression(value.span(), () -> Types.attempt(value, outer));
        if (meaning instanceof Meaning.Opaque opaque && value.firstOfDottedName() == null) {
            return instanceOf(opaque.type());
        }
        if (meaning instanceof Meaning.Either) {
            Meaning type = agreed(meaning.leaves().toList());
            boolean isValue = meaning.leaves().anyMatch(Meaning.Computed.class::isInstance);
            meaning = type instanceof Meaning.Type || isValue ? type : meaning;
        }
        boolean holdsUnnamed = !meaning.parts().isEmpty() && meaning.leaves().anyMatch(Declarations::isUnnamed);
        boolean varies = meaning instanceof Meaning.Computed && Folding.constant(meaning) == null;
        return holdsUnnamed || varies ? NOTHING : meaning;
    }

    /** What an annotation says of a name. */
    static Meaning typed(Binding.Typed typed, Expansion expansion) {
        Meaning type = Types.annotation(typed.type(), Frame.outer(expansion, typed.scope()));
        type = expansion.switches().decide(type);
        return type instanceof Meaning.NdarrayType array
                ? new Meaning.Allocation(
                        Root.Kind.NDARRAY, array.type(), NOTHING, array.type().toString())
                : instanceOf(Types.classOf(type));
    }

    static boolean isList(Meaning meaning) {
        return meaning instanceof Meaning.Tuple || Folding.constant(meaning) instanceof Value.Items;
    }

    /** Gives a root to what has none yet. {@code declaration} stands in the cache key of what stays opaque. */
    static Meaning named(Meaning meaning, String declaration, Namer namer, Expansion expansion) {
        if (meaning instanceof Meaning.Allocation array) {
            Root root = namer.root(array.kind(), array.type(), array.declaration());
            declareMembers(root, array.element(), 0, expansion);
            return new Meaning.Array(expansion.array(root));
        }
        if (!isUnnamed(meaning)) {
            return meaning;
        }
        Root root = namer.root(Root.Kind.FIELD, ArrayType.UNDECLARED, declaration);
        return new Meaning.Opaque(root, meaning instanceof Meaning.Instance instance ? instance.type() : null);
    }

    static Meaning instanceOf(@Nullable ClassDefinition type) {
        return type == null ? NOTHING : new Meaning.Instance(type);
    }

    private static boolean isUnnamed(Meaning meaning) {
        return meaning instanceof Meaning.Allocation
                || meaning instanceof Meaning.Instance
                || meaning instanceof Meaning.Nothing;
    }

    private static void declareMembers(Root root, Meaning element, int depth, Expansion expansion) {
        expansion.valueTypes().noteElements(root, Types.classOf(element));
        if (depth < MAX_STRUCT_DEPTH) {
            Types.members(element, expansion).forEach((name, type) -> {
                root.markAsStruct();
                ArrayType declared = new ArrayType(
                        Types.element(type), root.type().extents(), root.type().clamped());
                Root member = root.member(
                        name, root.kind(), declared, declared.element().toString());
                declareMembers(member, type, depth + 1, expansion);
            });
        }
    }
}
