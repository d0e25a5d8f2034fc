package dev.dagsh.simulator.search.sweep;

/** Fisher's exact test of whether one sample fails more often than another. It holds at few failures, and at none. */
final class ExactTest {
    /** A term that is this small a share of the likeliest changes no verdict. */
    private static final double NEGLIGIBLE = 1e-30;

    private ExactTest() {}

    /** The chance that the first sample would have this many of all the failures or more, if both had one rate. */
    static double chanceOfSoMany(long failures, long runs, long otherFailures, long otherRuns) {
        long all = failures + otherFailures;
        long least = Math.max(0, all - otherRuns);
        long most = Math.min(all, runs);
        long likeliest =
                Math.max(least, Math.min(most, (long) ((runs + 1.0) * (all + 1.0) / (runs + otherRuns + 2.0))));
        // The hypergeometric terms, each from its neighbour, as shares of the likeliest.
        double total = 0;
        double tail = 0;
        double term = 1;
        for (long k = likeliest; k <= most && term > NEGLIGIBLE; term *= ratio(k++, all, runs, otherRuns)) {
            total += term;
            tail += k >= failures ? term : 0;
        }
        term = 1;
        for (long k = likeliest - 1; k >= least && term > NEGLIGIBLE; k--) {
            term /= ratio(k, all, runs, otherRuns);
            total += term;
            tail += k >= failures ? term : 0;
        }
        return tail / total;
    }

    /** How much likelier k + 1 failures are than k. */
    private static double ratio(long k, long all, long runs, long otherRuns) {
        return (double) (all - k) * (runs - k) / ((k + 1.0) * (otherRuns - all + k + 1.0));
    }
}
