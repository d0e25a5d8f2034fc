package dev.dagsh.runtime.tensor;

import dev.dagsh.runtime.tensor.ExactOverlap.Answer;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Walk forward from the first byte of one view, and back from the last byte of another. They meet if the steps of both,
 * each a stride taken a bounded number of times, can add up to the distance between those two bytes. That equation is
 * solved largest stride first, trying only the counts that leave a remainder which the smaller strides can both reach
 * and divide. So the cost follows the number of axes, and hardly the number of elements.
 */
final class StrideEquation {
    /** A stride in bytes that may be taken from 0 to {@code most} times. */
    private record Term(long stride, long most) {}

    private final List<Term> terms;
    // For the terms up to each index: the furthest that they reach, and the divisor of all that they reach.
    private final long[] reach;
    private final long[] divisor;
    /** Each stride's inverse modulo its {@link #period}, or 0 until it is needed. */
    private final long[] inverse;

    private final long mostSteps;
    private long steps;

    StrideEquation(View a, View b, long mostSteps) {
        List<Term> all = new ArrayList<>();
        addTerms(a, all);
        addTerms(b, all);
        this.mostSteps = mostSteps;
        terms = merged(all);
        reach = new long[terms.size()];
        divisor = new long[terms.size()];
        inverse = new long[terms.size()];
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            reach[i] = (i == 0 ? 0 : reach[i - 1]) + term.stride() * term.most();
            divisor[i] = gcd(i == 0 ? 0 : divisor[i - 1], term.stride());
        }
    }

    Answer solve(long distance) {
        return terms.isEmpty() ? Answer.of(distance == 0) : solve(terms.size() - 1, distance);
    }

    long steps() {
        return steps;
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
    private Answer solve(int top, long sum) {
        if (steps == mostSteps) {
            return Answer.UNDECIDED;
        }
        steps++;
        if (sum > reach[top] || sum % divisor[top] != 0) {
            return Answer.APART;
        }
        if (top == 0) {
            return Answer.SHARED;
        }
        long stride = terms.get(top).stride();
        long fewest = Math.max(0, -Math.floorDiv(reach[top - 1] - sum, stride));
        long most = Math.min(terms.get(top).most(), sum / stride);
        long period = period(top);
        for (long count = fewest + Math.floorMod(phase(top, sum) - fewest, period); count <= most; count += period) {
            Answer rest = solve(top - 1, sum - count * stride);
            if (rest != Answer.APART) {
                return rest;
            }
        }
        return Answer.APART;
    }

    /** How far apart the counts of a term are that leave what the smaller strides divide. */
    private long period(int top) {
        return divisor[top - 1] / divisor[top];
    }

    /** The least of those counts. */
    private long phase(int top, long sum) {
        long period = period(top);
        if (period == 1) {
            return 0;
        }
        if (inverse[top] == 0) {
            BigInteger factor = BigInteger.valueOf(terms.get(top).stride() / divisor[top]);
            inverse[top] = factor.modInverse(BigInteger.valueOf(period)).longValue();
        }
        long product = sum / divisor[top] % period;
        return period <= Integer.MAX_VALUE
                ? product * inverse[top] % period
                : BigInteger.valueOf(product)
                        .multiply(BigInteger.valueOf(inverse[top]))
                        .mod(BigInteger.valueOf(period))
                        .longValue();
    }

    private static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
