package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the analysis knows about a pointer.
 *
 * @param positions its element indices, then its component indices
 * @param elements how many of them are element indices
 */
record Address(Root root, List<Index> positions, int elements) {
    /** Only now is it known whether {@code a[i].x} is a component, or a member of a struct. */
    static Address of(Pointer pointer) {
        Root root = pointer.root();
        List<Node> components = pointer.components();
        if (root.isLocal()) {
            // Each member of a local struct is a whole local to the compiler.
            components = components.stream().dropWhile(Address::isMemberName).toList();
        } else if (root.isStruct()
                && !components.isEmpty()
                && components.get(0) instanceof Node.Literal literal
                && literal.value() instanceof Value.Int first
                && first.value() >= 0
                && first.value() < Pointer.COMPONENTS.size()) {
            root = root.member(Pointer.COMPONENTS.get((int) first.value()));
            components = components.subList(1, components.size());
        }
        return new Address(
                root,
                Node.concat(pointer.indices(), components).stream()
                        .map(Index::of)
                        .toList(),
                pointer.indices().size());
    }

    private static boolean isMemberName(Node component) {
        return component instanceof Node.Literal literal && literal.value() instanceof Value.Symbol;
    }

    /** All of the element that this is in. */
    Address element() {
        return new Address(root, positions.subList(0, elements), elements);
    }

    boolean isIn(Root.Kind kind) {
        return root.kind() == kind;
    }

    boolean whole() {
        return positions.size() == elements;
    }

    /** This without its offsets. Addresses of one form are comparable to any other at the same positions. */
    Address form() {
        return new Address(
                root,
                positions.stream().map(index -> new Index(index.base(), 0)).toList(),
                elements);
    }

    /** For an address in the same root: whether no position is provably different. */
    boolean mayOverlap(Address other) {
        return offsetsComparableTo(other).equals(other.offsetsComparableTo(this));
    }

    /** For an address in the same root: whether all element indices are provably equal. */
    boolean isSameElement(Address other) {
        return elements == other.elements
                && IntStream.range(0, elements)
                        .allMatch(i ->
                                positions.get(i).isKnown() && positions.get(i).equals(other.positions.get(i)));
    }

    /** This address's offsets at the positions where the two can be compared. */
    List<Long> offsetsComparableTo(Address other) {
        List<Long> offsets = new ArrayList<>();
        for (int i = 0; i < Math.min(elements, other.elements); i++) {
            if (positions.get(i).isComparableTo(other.positions.get(i)) && isSameAxis(i, other)) {
                offsets.add(positions.get(i).offset());
            }
        }
        for (int i = 0; elements + i < positions.size() && other.elements + i < other.positions.size(); i++) {
            if (positions.get(elements + i).isComparableTo(other.positions.get(other.elements + i))) {
                offsets.add(positions.get(elements + i).offset());
            }
        }
        return offsets;
    }

    /** A vector index covers several axes, so the 0 of {@code a[I, 0, k]} and the 1 of {@code a[i, 1, J]} may not meet. */
    private boolean isSameAxis(int position, Address other) {
        if (areScalars(0, position) && other.areScalars(0, position)) {
            return true;
        }
        boolean sameFromTheEnd = areScalars(position, elements) && other.areScalars(position, other.elements);
        return elements == other.elements
                && (sameFromTheEnd || areScalars(0, elements) || other.areScalars(0, elements));
    }

    private boolean areScalars(int from, int to) {
        return root.type().hasRank(elements)
                || positions.subList(from, to).stream().allMatch(Index::isKnown);
    }
}
