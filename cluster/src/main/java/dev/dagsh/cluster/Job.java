package dev.dagsh.cluster;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The job's command line, divided between the shards and their merge.
 *
 * @param sweepArgs the sources and options that every shard gets
 * @param outputArgs the options that choose the form of the answer
 */
record Job(int shards, List<String> sweepArgs, List<String> outputArgs) implements Serializable {
    private static final int USUAL_SHARDS = 64;
    private static final int MOST_SHARDS = 100_000;

    static Job of(List<String> args) {
        int shards = USUAL_SHARDS;
        List<String> sweepArgs = new ArrayList<>();
        List<String> outputArgs = new ArrayList<>();
        for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            String[] parts = word.split("=", 2);
            // dagsh reads an option's name in any letter case, with or without the dashes inside it.
            switch (word.startsWith("-") ? parts[0].replaceAll("[-_]", "").toLowerCase(Locale.ROOT) : "operand") {
                case "shards" -> {
                    String value = parts.length > 1 ? parts[1] : rest.hasNext() ? rest.next() : "";
                    shards = (int) Quantities.integer("--shards", value, 1, MOST_SHARDS);
                }
                case "json", "count" -> outputArgs.add(word);
                case "baseline" ->
                    outputArgs.addAll(parts.length > 1 || !rest.hasNext() ? List.of(word) : List.of(word, rest.next()));
                case "" -> throw new BadInputException("the executors cannot read " + word + "; name a file");
                case "for", "stoponfault", "shard", "jsonl", "junit", "dump", "h", "help" ->
                    throw new BadInputException(parts[0] + " is for a sweep on one machine; see docs/sweeps.md");
                default -> sweepArgs.add(word);
            }
        }
        if (sweepArgs.isEmpty()) {
            throw new BadInputException("the job needs a SOURCE; it takes SOURCE... [--shards N] [options of sweep]");
        }
        return new Job(shards, sweepArgs, outputArgs);
    }

    List<String> sweep(int shard, int cores) {
        return Stream.concat(
                        Stream.of(
                                "sweep", "--json", "--shard", shard + "/" + shards, "--jobs", Integer.toString(cores)),
                        sweepArgs.stream())
                .toList();
    }

    List<String> merge() {
        return Stream.concat(Stream.of("merge", "-"), outputArgs.stream()).toList();
    }
}
