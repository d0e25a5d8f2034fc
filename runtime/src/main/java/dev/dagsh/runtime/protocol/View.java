package dev.dagsh.runtime.protocol;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * How much has been seen, under {@code c11}: a position in each atomic cell's {@link History}, and the marks of the
 * plain accesses that have happened before. Immutable.
 */
final class View {
    static final View FIRST = new View(new byte[0], new BitSet());

    /** By cell, without the zeros at the end. */
    private final byte[] positions;

    private final BitSet marks;
    private final int hash;

    private View(byte[] positions, BitSet marks) {
        int length = positions.length;
        while (length > 0 && positions[length - 1] == 0) {
            length--;
        }
        this.positions = length == positions.length ? positions : Arrays.copyOf(positions, length);
        this.marks = marks;
        hash = 31 * Arrays.hashCode(this.positions) + marks.hashCode();
    }

    int position(int cell) {
        return cell < positions.length ? positions[cell] : 0;
    }

    View at(int cell, int position) {
        if (position == position(cell)) {
            return this;
        }
        byte[] changed = Arrays.copyOf(positions, Math.max(positions.length, cell + 1));
        changed[cell] = (byte) position;
        return new View(changed, marks);
    }

    /** All that either has seen. */
    View join(View other) {
        byte[] later = Arrays.copyOf(positions, Math.max(positions.length, other.positions.length));
        for (int cell = 0; cell < other.positions.length; cell++) {
            later[cell] = (byte) Math.max(later[cell], other.positions[cell]);
        }
        BitSet both = marks;
        if (!other.marks.isEmpty()) {
            both = (BitSet) marks.clone();
            both.or(other.marks);
        }
        return new View(later, both);
    }

    boolean has(int mark) {
        return marks.get(mark);
    }

    View with(int mark) {
        BitSet more = (BitSet) marks.clone();
        more.set(mark);
        return new View(positions, more);
    }

    /** Without the marks from one up to, but not including, the other. */
    View without(int from, int to) {
        int first = marks.nextSetBit(from);
        if (first < 0 || first >= to) {
            return this;
        }
        BitSet fewer = (BitSet) marks.clone();
        fewer.clear(from, to);
        return new View(positions, fewer);
    }

    View withoutMarks() {
        return new View(positions, FIRST.marks);
    }

    long bytes() {
        return 96L + positions.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof View view && Arrays.equals(positions, view.positions) && marks.equals(view.marks);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
