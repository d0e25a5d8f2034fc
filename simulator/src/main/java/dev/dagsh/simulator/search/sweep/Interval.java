package dev.dagsh.simulator.search.sweep;

/** Where a failure rate lies, with 95% confidence. */
public record Interval(double low, double high) {
    /** The standard normal distribution has 95% of its weight within this of its mean. */
    private static final double Z = 1.959963984540054;

    /** Wilson's score interval, which stays honest at few failures or none. */
    static Interval wilson(long failures, long runs) {
        if (runs == 0) {
            return new Interval(0, 1);
        }
        double centre = failures + Z * Z / 2;
        double reach = Z * Math.sqrt((double) failures * (runs - failures) / runs + Z * Z / 4);
        double scale = runs + Z * Z;
        return new Interval(
                failures == 0 ? 0 : (centre - reach) / scale, failures == runs ? 1 : (centre + reach) / scale);
    }
}
