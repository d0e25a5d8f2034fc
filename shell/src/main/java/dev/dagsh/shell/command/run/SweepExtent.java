package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.simulator.search.sweep.SeedRange;
import dev.dagsh.simulator.search.sweep.Shards;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which seeds a sweep takes, and for how long. */
final class SweepExtent {
    private static final long USUAL_RUNS = 1000;

    /** More than any time allows, with room for many shards, and all of them exact in JavaScript. */
    private static final long SEEDS_OF_A_TIMED_SWEEP = 1_000_000_000_000_000L;

    @Option(names = "--runs", paramLabel = "N", description = "How many seeds to run. Default: 1000.")
    @Nullable
    Long runs;

    @Option(names = "--seed", paramLabel = "FIRST", description = "The first seed. Default: 0.")
    long seed;

    @Option(
            names = "--for",
            paramLabel = "TIME",
            description = "Run for a time, such as 30s or 5m. With --runs, stop at whichever comes first.")
    @Nullable
    String time;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Take one of N shares of the seeds, counted from 1. See merge.")
    @Nullable
    String shard;

    SeedRange seeds() {
        if (runs != null && runs == 0) {
            throw new BadInputException("--runs must be 1 or more");
        }
        long unstated = time == null ? USUAL_RUNS : Math.min(SEEDS_OF_A_TIMED_SWEEP, Long.MAX_VALUE - seed);
        SeedRange all = SeedRange.of(seed, runs != null ? runs : Math.max(1, unstated));
        Shards share = shards();
        return share == null ? all : all.shard(share.held().get(0).first(), share.of());
    }

    @Nullable
    Shards shards() {
        if (shard == null) {
            return null;
        }
        String[] parts = shard.split("/", -1);
        if (parts.length != 2) {
            throw new BadInputException(
                    "--shard takes a share and how many there are, such as 3/8, not '" + shard + "'");
        }
        long shards = Quantities.integer("the number of shares in --shard", parts[1], 1, Long.MAX_VALUE - 1);
        return Shards.one(Quantities.integer("the share in --shard", parts[0], 1, shards), shards);
    }

    long timeLimitNanos() {
        if (time == null) {
            return Long.MAX_VALUE;
        }
        long nanos = Quantities.nanos(time);
        if (nanos == 0) {
            throw new BadInputException("--for must be more than 0, such as 30s");
        }
        return nanos;
    }
}
