package dev.dagsh.simulator.search.explore;

/**
 * How a search goes about it. Users have {@link #BEST}; tests compare the others with it.
 *
 * @param depthFirstStates a scene with more states than this goes to {@link BreadthFirst}
 * @param surveyMoves how long the {@link Survey} is
 * @param scouts whether seeded runs go on beside a long search
 */
record Method(
        long depthFirstStates,
        boolean foldsQuietSteps,
        Independence independence,
        boolean symmetry,
        int surveyMoves,
        boolean scouts) {
    /** When to use {@link Movers}. */
    enum Independence {
        NEVER,
        IF_IT_PAYS,
        ALWAYS
    }

    static final Method BEST = new Method(10_000, true, Independence.IF_IT_PAYS, true, 10_000, true);

    /** Gates add levels, which a limit on steps that change shared state must not count. */
    Method forStepLimit() {
        return new Method(depthFirstStates, foldsQuietSteps, Independence.NEVER, symmetry, surveyMoves, scouts);
    }
}
