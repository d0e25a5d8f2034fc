package dev.dagsh.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Submits the packaged job to two executor processes on this machine, which listen on loopback only. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class SparkSweepIT {
    private static final String LOOPBACK = "127.0.0.1";

    @TempDir
    Path home;

    @Test
    void twoExecutorsEqualTheWholeSweepThoughOneIsLost() throws Exception {
        Path scene = Path.of("scripts/scenes/erase-unconditional.dagsh").toAbsolutePath();
        Path script = Files.writeString(home.resolve("scene.js"), "task('A'); task('B', {after: 'A', blocks: 2});");
        String options = " --defect erase-unconditional --runs 60000 --json";
        Process driver = submit(scene + "," + script, scene.getFileName() + " scene.js --shards 12" + options);
        StringBuilder log = new StringBuilder();
        try (BufferedReader lines = driver.errorReader(UTF_8)) {
            boolean killed = false;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                log.append(line).append('\n');
                if (!killed && log.indexOf("(executor 0) (") >= 0 && log.indexOf("(executor 1) (") >= 0) {
                    killed = anExecutorOf(driver).destroyForcibly();
                }
            }
            List<String> args = new ArrayList<>(List.of("sweep", scene.toString(), script.toString()));
            args.addAll(List.of(options.strip().split(" ", 0)));
            Finished whole = Finished.run(args, "");

            assertThat(new String(driver.getInputStream().readAllBytes(), UTF_8))
                    .as("%s", log)
                    .isEqualTo(whole.out());
            assertThat(driver.waitFor()).isEqualTo(whole.status()).isOne();
            assertThat(log).contains("Lost executor").containsPattern("Finished task \\d+\\.1 ");
        } finally {
            driver.descendants().forEach(ProcessHandle::destroyForcibly);
            driver.destroyForcibly();
        }
    }

    private static ProcessHandle anExecutorOf(Process driver) {
        return driver.children().findFirst().orElseThrow();
    }

    /** Does what the spark-submit script does. */
    private Process submit(String files, String jobArgs) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of("-cp", installSpark() + "/*", "org.apache.spark.deploy.SparkSubmit"));
        command.addAll(List.of("--master", "local-cluster[2,1,1024]", "--files", files));
        command.addAll(List.of("--jars", Path.of("shell/target/lib").toAbsolutePath() + "/*.jar"));
        for (String setting : List.of(
                "spark.ui.enabled=false",
                "spark.driver.host=" + LOOPBACK,
                "spark.driver.bindAddress=" + LOOPBACK,
                "spark.cores.max=2",
                "spark.scheduler.minRegisteredResourcesRatio=1",
                "spark.scheduler.maxRegisteredResourcesWaitingTime=300s")) {
            command.addAll(List.of("--conf", setting));
        }
        command.add(Path.of("cluster/target/dagsh-cluster.jar").toAbsolutePath().toString());
        command.addAll(List.of(jobArgs.split(" ", 0)));
        ProcessBuilder process = new ProcessBuilder(command).directory(home.toFile());
        process.environment().put("SPARK_HOME", home.toString());
        process.environment().put("SPARK_SCALA_VERSION", "2.13");
        process.environment().put("SPARK_LOCAL_IP", LOOPBACK);
        process.environment().put("SPARK_LOCAL_HOSTNAME", LOOPBACK);
        process.environment().put("SPARK_LOCAL_DIRS", home.toString());
        return process.start();
    }

    /** Spark's jars without dagsh's own or GraalVM's, which must reach the executors as the manual says. */
    private Path installSpark() throws IOException {
        Path jars = Files.createDirectory(home.resolve("jars"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, 0)) {
            Path jar = Path.of(entry);
            boolean ours = Stream.of("graalvm", "picocli").anyMatch(entry::contains)
                    || jar.startsWith(Path.of("").toAbsolutePath());
            if (!ours) {
                Files.copy(jar, jars.resolve(jar.getFileName()));
            }
        }
        return jars;
    }
}
