package dev.dagsh.simulator.run.strategy;

/** A strategy whose choices all come from {@link Dice}. One instance serves run after run, and allocates nothing. */
abstract class SeededStrategy implements Strategy {
    /** Of every eight choices, how many a run gives to alternative 0 without a draw. */
    private static final int[] PLAIN_EIGHTHS = {0, 0, 4, 7};

    private static final int UNDRAWN = -1;

    final Dice dice;
    private int plainEighths;

    SeededStrategy(Dice dice) {
        this.dice = dice;
    }

    /** Forgets the last run. */
    final void restart() {
        plainEighths = UNDRAWN;
        begin();
    }

    abstract void begin();

    /**
     * Some runs treat all alternatives alike. Others mostly take the plain one, which finds the faults that need a long
     * ordinary run and then one stale read. The dice are left alone until a step has a choice.
     */
    @Override
    public final int alternative(int count) {
        if (plainEighths == UNDRAWN) {
            plainEighths = PLAIN_EIGHTHS[dice.below(PLAIN_EIGHTHS.length)];
        }
        return dice.below(8) < plainEighths ? 0 : dice.below(count);
    }
}
