package dev.dagsh.runtime.tensor;

import java.math.BigInteger;

/**
 * Tells whether two views of one buffer really share a byte, strides and all. Versions play no part.
 *
 * <p>Slices are compared at once, but unrelated strides pose a knapsack problem. So each test has a budget of steps,
 * and all the tests of one instance share another, which every test adds a little to. Not thread-safe.
 */
public final class ExactOverlap {
    /** What a test comes to. */
    public enum Answer {
        APART,
        SHARED,
        /** The budget ran out. */
        UNDECIDED;

        static Answer of(boolean shared) {
            return shared ? SHARED : APART;
        }
    }

    private static final long MOST_STEPS_A_TEST = 2_000_000;
    private static final long STEPS_EARNED_A_TEST = 256;

    private long budget = 10 * MOST_STEPS_A_TEST;
    private long steps;

    public Answer between(View a, View b) {
        if (a.isEmpty() || b.isEmpty()) {
            return Answer.APART;
        }
        boolean sameWidth = a.dtype().bytes() == b.dtype().bytes();
        if (sameWidth
                && (Long.compareUnsigned(a.last(), b.offset()) < 0 || Long.compareUnsigned(b.last(), a.offset()) < 0)) {
            return Answer.APART;
        }
        if (sameWidth && (a.offset() == b.offset() || a.last() == b.last())) {
            return Answer.SHARED;
        }
        return a.sharesAxesWith(b) ? Answer.of(boxesMeet(a, b)) : stridesMeet(a, b);
    }

    /** The steps that all tests so far have taken. */
    public long steps() {
        return steps;
    }

    private static boolean boxesMeet(View a, View b) {
        for (int axis = 0; axis < a.rank(); axis++) {
            long lead = b.corner(axis) - a.corner(axis);
            if (lead >= a.size(axis) || -lead >= b.size(axis)) {
                return false;
            }
        }
        return true;
    }

    private Answer stridesMeet(View a, View b) {
        BigInteger distance = byteOffset(b, b.last())
                .add(BigInteger.valueOf(b.dtype().bytes() - 1L))
                .subtract(byteOffset(a, a.offset()));
        if (distance.signum() < 0 || distance.bitLength() >= Long.SIZE) {
            return Answer.APART;
        }
        budget += STEPS_EARNED_A_TEST;
        StrideEquation equation = new StrideEquation(a, b, Math.min(MOST_STEPS_A_TEST, budget - steps));
        Answer answer = equation.solve(distance.longValue());
        steps += equation.steps();
        return answer;
    }

    private static BigInteger byteOffset(View view, long unsignedElement) {
        BigInteger element = BigInteger.valueOf(unsignedElement & Long.MAX_VALUE);
        return (unsignedElement < 0 ? element.setBit(Long.SIZE - 1) : element)
                .multiply(BigInteger.valueOf(view.dtype().bytes()));
    }
}
