package dev.dagsh.benchmarks.measure;

import java.io.IOException;

/** One piece of work, done by dagsh and by what it is held against. */
public interface Pair {
    /** The word that picks it on the command line. */
    String name();

    String title();

    /** Throws {@link IllegalStateException} if a side gives the wrong answer, since its time then means nothing. */
    void run(Bench bench, Report report) throws IOException, InterruptedException;

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
