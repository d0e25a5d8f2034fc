package dev.dagsh.cluster;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.render.Exit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs {@code dagsh sweep --shard} as each task of a Spark job, and {@code dagsh merge} on the driver. A shard depends
 * on its seeds alone, so Spark may run a lost one again, anywhere.
 */
public final class SparkSweep {
    private SparkSweep() {}

    public static void main(String[] args) {
        Finished finished;
        try {
            finished = run(Job.of(List.of(args)));
        } catch (BadInputException e) {
            finished = Finished.refusal(String.valueOf(e.getMessage()));
        }
        System.err.print(finished.err());
        System.out.print(finished.out());
        System.out.flush();
        System.exit(finished.status());
    }

    private static Finished run(Job job) {
        List<Finished> shards;
        try (JavaSparkContext spark =
                new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "dagsh sweep"))) {
            List<Integer> numbers =
                    IntStream.rangeClosed(1, job.shards()).boxed().toList();
            shards = spark.parallelize(numbers, numbers.size())
                    .map(shard -> sweep(job, shard))
                    .collect();
        }
        return shards.stream().filter(shard -> !shard.hasResult()).findFirst().orElseGet(() -> merge(job, shards));
    }

    /** Bad input would be bad again, so it goes back as a value. Anything else is thrown, for Spark to retry. */
    private static Finished sweep(Job job, int shard) {
        Finished finished = Finished.run(job.sweep(shard, TaskContext.get().cpus()), "");
        if (finished.hasResult() || finished.is(Exit.BAD_INPUT) || finished.is(Exit.SCRIPT_ERROR)) {
            return finished;
        }
        throw new IllegalStateException(
                "shard " + shard + " ended with status " + finished.status() + ": " + finished.err());
    }

    /** Every shard gives the same warnings, so the first speaks for all. */
    private static Finished merge(Job job, List<Finished> shards) {
        Finished merged =
                Finished.run(job.merge(), shards.stream().map(Finished::out).collect(Collectors.joining()));
        return new Finished(merged.status(), merged.out(), shards.get(0).err() + merged.err());
    }
}
