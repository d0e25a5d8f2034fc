package dev.dagsh.runtime.tensor;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Whether two views of one buffer really share a byte, strides and all. Versions play no part.
 *
 * <p>Walk forward from the first byte of one view, and back from the last byte of the other. They meet if the steps
 * of both, each a stride taken a bounded number of times, can add up to the distance between those two bytes. That
 * equation is solved largest stride first, trying only the counts that leave a remainder which the smaller strides
 * can both reach and divide. So the cost follows the number of axes, and hardly the number of elements.
 */
public final class ExactOverlap {
    /** A stride in bytes that may be taken from 0 to {@code most} times. */
    private record Term(long stride, long most) {}

    private final List<Term> terms;

    // For the terms up to each index: the furthest that they reach, and the divisor of all that they reach.
    private final long[] reach;
    private final long[] divisor;

    private ExactOverlap(List<Term> ascending) {
        terms = ascending;
        reach = new long[terms.size()];
        divisor = new long[terms.size()];
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            reach[i] = (i == 0 ? 0 : reach[i - 1]) + term.stride() * term.most();
            divisor[i] = gcd(i == 0 ? 0 : divisor[i - 1], term.stride());
        }
    }

    public static boolean between(View a, View b) {
        if (a.isEmpty() || b.isEmpty()) {
            return false;
        }
        boolean sameWidth = a.dtype().bytes() == b.dtype().bytes();
        if (sameWidth
                && (Long.compareUnsigned(a.last(), b.offset()) < 0 || Long.compareUnsigned(b.last(), a.offset()) < 0)) {
            return false;
        }
        if (sameWidth && (a.offset() == b.offset() || a.last() == b.last())) {
            return true;
        }
        return a.sharesAxesWith(b) ? boxesMeet(a, b) : stridesMeet(a, b);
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

    private static boolean stridesMeet(View a, View b) {
        BigInteger distance = byteOffset(b, b.last())
                .add(BigInteger.valueOf(b.dtype().bytes() - 1L))
                .subtract(byteOffset(a, a.offset()));
        if (distance.signum() < 0 || distance.bitLength() >= Long.SIZE) {
            return false;
        }
        List<Term> terms = new ArrayList<>();
        addTerms(a, terms);
        addTerms(b, terms);
        ExactOverlap equation = new ExactOverlap(merged(terms));
        return equation.solves(equation.terms.size() - 1, distance.longValue());
    }

    private static BigInteger byteOffset(View view, long unsignedElement) {
        BigInteger element = BigInteger.valueOf(unsignedElement & Long.MAX_VALUE);
        return (unsignedElement < 0 ? element.setBit(Long.SIZE - 1) : element)
                .multiply(BigInteger.valueOf(view.dtype().bytes()));
    }

    private static void addTerms(View view, List<Term> terms) {
        int width = view.dtype().bytes();
        terms.add(new Term(1, width - 1));
        for (int axis = 0; axis < view.rank(); axis++) {
            terms.add(new Term(view.stride(axis) * width, view.size(axis) - 1));
        }
    }

    /** Folds each term into a smaller one that fills the gaps between its steps, as a dense row does for rows. */
    private static List<Term> merged(List<Term> terms) {
        terms.removeIf(term -> term.most() == 0);
        terms.sort(Comparator.comparingLong(Term::stride));
        List<Term> merged = new ArrayList<>();
        for (Term term : terms) {
            int into = 0;
            while (into < merged.size() && !fillsGaps(merged.get(into), term)) {
                into++;
            }
            if (into == merged.size()) {
                merged.add(term);
            } else {
                Term small = merged.get(into);
                merged.set(into, new Term(small.stride(), small.most() + term.stride() / small.stride() * term.most()));
            }
        }
        return merged;
    }

    private static boolean fillsGaps(Term small, Term large) {
        return large.stride() % small.stride() == 0 && large.stride() / small.stride() <= small.most() + 1;
    }

    /** Whether the terms up to {@code top} can add up to {@code sum}. */
    private boolean solves(int top, long sum) {
        if (top < 0) {
            return sum == 0;
        }
        if (sum > reach[top] || sum % divisor[top] != 0) {
            return false;
        }
        if (top == 0) {
            return true;
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        long stride = terms.get(top).stride();
        long fewest = Math.max(0, -Math.floorDiv(reach[top - 1] - sum, stride));
        long most = Math.min(terms.get(top).most(), sum / stride);
        long period = divisor[top - 1] / divisor[top];
        long phase = quotientModulo(sum / divisor[top], stride / divisor[top], period);
        for (long count = fewest + Math.floorMod(phase - fewest, period); count <= most; count += period) {
            if (solves(top - 1, sum - count * stride)) {
                return true;
            }
        }
        return false;
    }

    /** The x for which {@code x * factor} and {@code product} are equal modulo {@code modulus}. */
    private static long quotientModulo(long product, long factor, long modulus) {
        if (modulus == 1) {
            return 0;
        }
        BigInteger m = BigInteger.valueOf(modulus);
        return BigInteger.valueOf(factor)
                .modInverse(m)
                .multiply(BigInteger.valueOf(product))
                .mod(m)
                .longValue();
    }

    private static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
