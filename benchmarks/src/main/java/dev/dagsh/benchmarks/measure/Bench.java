package dev.dagsh.benchmarks.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs and times processes, and has a scratch folder for their files. */
public final class Bench implements AutoCloseable {
    private static final int MEMORY_POLL_MILLIS = 20;
    private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(5);

    private final boolean quick;
    private final Path scratch;
    private boolean hasClassArchive;

    public Bench(boolean quick) throws IOException {
        this.quick = quick;
        scratch = Files.createTempDirectory("dagsh-benchmarks");
    }

    /** A size or a count: the first in a full run, and the second in a quick one. */
    public int size(int full, int inQuickRun) {
        return quick ? inQuickRun : full;
    }

    public Path file(String name) {
        return scratch.resolve(name);
    }

    /** A command line for the checkout's launcher, which by then has made its class archive. */
    public List<String> dagsh(Object... arguments) throws IOException, InterruptedException {
        List<String> launcher = List.of(Path.of("dagsh").toAbsolutePath().toString());
        if (!hasClassArchive) {
            run(words(launcher, "--version")).expect(0);
            awaitClassArchive();
        }
        return words(launcher, arguments);
    }

    public static List<String> java(Object... arguments) {
        return words(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()), arguments);
    }

    /** Runs the commands in turn, round after round, so that all meet the same noise. Gives each one's median run. */
    public List<Finished> medians(int rounds, List<List<String>> commands) throws IOException, InterruptedException {
        List<List<Finished>> runs = Stream.<List<Finished>>generate(ArrayList::new)
                .limit(commands.size())
                .toList();
        for (int round = 0; round < size(rounds, 1); round++) {
            for (int i = 0; i < commands.size(); i++) {
                runs.get(i).add(run(commands.get(i)).expect(0));
            }
        }
        runs.forEach(each -> each.sort(Comparator.comparingDouble(Finished::seconds)));
        return runs.stream().map(each -> each.get(each.size() / 2)).toList();
    }

    /** Runs a command in the scratch folder. */
    public Finished run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectOutput(file("out").toFile())
                .redirectError(file("err").toFile());
        builder.environment().put("DAGSH_CACHE", file("cache").toString());
        String line = String.join(" ", command);
        long peakBytes = 0;
        long start = System.nanoTime();
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            while (!process.waitFor(MEMORY_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                peakBytes = Math.max(peakBytes, Machine.peakBytes(process));
                Pair.require(System.nanoTime() - start < PATIENCE_NANOS, line + " did not end");
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            String out = Files.readString(file("out"));
            return new Finished(line, process.exitValue(), out, Files.readString(file("err")), seconds, peakBytes);
        } finally {
            process.destroy();
        }
    }

    /** The launcher makes it in the background, which must also not disturb what is timed next. */
    private void awaitClassArchive() throws InterruptedException {
        long start = System.nanoTime();
        while (!hasClassArchive) {
            Pair.require(System.nanoTime() - start < PATIENCE_NANOS, "the launcher made no class archive");
            Thread.sleep(100);
            String[] names = file("cache").toFile().list();
            hasClassArchive = names != null && names.length == 1 && names[0].endsWith(".jsa");
        }
    }

    private static List<String> words(List<String> first, Object... rest) {
        return Stream.concat(first.stream(), Arrays.stream(rest).map(Object::toString))
                .toList();
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(scratch)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
