package dev.dagsh.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** The real launcher over the classes under test, for tests that need dagsh as a process of its own. */
public final class Installation {
    private final Path bin;

    /** Lays out bin/dagsh and lib/dagsh.jar in the folder. */
    public Installation(Path home) throws IOException {
        bin = Files.createDirectories(home.resolve("bin"));
        Files.copy(Path.of("shell/src/main/bin/dagsh"), launcher());
        assertThat(launcher().toFile().setExecutable(true)).isTrue();

        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        attributes.put(Attributes.Name.CLASS_PATH, classPath());
        attributes.putValue("Enable-Native-Access", "ALL-UNNAMED");
        Path jar = Files.createDirectories(home.resolve("lib")).resolve("dagsh.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }

    public Path launcher() {
        return bin.resolve("dagsh");
    }

    /** A line for bash, with this dagsh on the PATH and standard error joined to standard output. */
    public ProcessBuilder bash(String line) {
        ProcessBuilder process = new ProcessBuilder("bash", "-c", line).redirectErrorStream(true);
        Map<String, String> environment = process.environment();
        environment.merge("PATH", bin.toString(), (path, first) -> first + File.pathSeparator + path);
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("DAGSH_CACHE", "off");
        environment.put("DAGSH_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        environment.remove("JAVA_TOOL_OPTIONS");
        return process;
    }

    /** Runs such a line with nothing on standard input. All that it prints is in {@code out}. */
    public Shell.Finished run(String line) throws IOException, InterruptedException {
        Process process = bash(line).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Shell.Finished(process.waitFor(), output, "");
    }

    private static String classPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, 0))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(Collectors.joining(" "));
    }
}
