package dev.dagsh.benchmarks.measure;

import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** What the figures are taken on. */
public final class Machine {
    static final double GIB = 1 << 30;

    private Machine() {}

    public static String describe() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return "Machine: " + procField(Path.of("/proc/cpuinfo"), "model name").orElse(system.getArch())
                + ", " + system.getAvailableProcessors() + " cores, "
                + Figure.rounded(system.getTotalMemorySize() / GIB) + " GiB, " + system.getName()
                + ", Java " + System.getProperty("java.version")
                + ". Load average at the start: " + Figure.rounded(system.getSystemLoadAverage()) + ".";
    }

    public static boolean has(String program) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    /** The most that a running process has had resident so far. Only Linux tells. */
    static long peakBytes(Process process) {
        return procField(Path.of("/proc/" + process.pid() + "/status"), "VmHWM")
                .map(kibibytes ->
                        1024 * Long.parseLong(kibibytes.replace("kB", "").strip()))
                .orElse(0L);
    }

    private static Optional<String> procField(Path file, String name) {
        try {
            return Files.readAllLines(file).stream()
                    .filter(line -> line.startsWith(name))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst();
        } catch (IOException notLinuxOrEnded) {
            return Optional.empty();
        }
    }
}
