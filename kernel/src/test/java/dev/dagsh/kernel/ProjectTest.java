package dev.dagsh.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.kernel.decide.Guard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectTest {
    private static final Path SIM = Path.of(System.getProperty("dagsh.root"), "kernel/src/test/resources/projects/sim");
    private static final String CLEAR = "@qd.func\ndef clear(a: qd.template()):\n    for i in a: a[i] = 0\n";
    private static final String KERNEL = "\n@qd.kernel\ndef k(a: qd.Tensor):\n    %s(a)\n    for i in a: a[i] += 1\n";

    @TempDir
    Path folder;

    /** With bodies inlined only where they matter, and with all of them inlined. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachKernelOfAnEngineGetsTheAnswerInItsComment(boolean inlineAll) {
        List<KernelReport> reports = new Project(List.of(), Kernels::read)
                .add(SIM)
                .split(new SplitOptions(null, Guard.EXACT, List.of(), Map.of(), null, inlineAll, inlineAll));
        assertThat(reports).hasSizeGreaterThan(30).allSatisfy(report -> {
            String header =
                    Kernels.read(Path.of(report.file())).lines().toList().get(report.line() - 1);
            assertThat(Kernels.summary(report))
                    .as("%s: %s", report.name(), report.foremost().detail())
                    .isEqualTo(header.substring(header.indexOf("# ") + 2));
            assertThat(report.foremost().verified()).isNotEqualTo(false);
        });
    }

    @Test
    void oneFileOfAPackageGetsTheAnswersThatAllOfItDoes() {
        Path rigid = SIM.resolve("engine/rigid.py");
        assertThat(summaries(List.of(), rigid))
                .isEqualTo(split(List.of(), SIM).stream()
                        .filter(report -> report.file().endsWith("rigid.py"))
                        .map(Kernels::summary)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            from .tools import clear                   | clear
            from . import tools                        | tools.clear
            from .. import shared                      | shared.clear
            from ..shared import (clear as wipe,)      | wipe
            from app.inner.tools import *              | clear
            import app.inner.tools                     | app.inner.tools.clear
            import app.inner.tools as t                | t.clear
            import app                                 | app.exported
            from app import exported                   | exported
            from far import clear                      | clear
            """)
    void followsEachFormOfImport(String statement, String callee) throws IOException {
        write("app/__init__.py", "from .shared import clear as exported\nfrom . import inner");
        write("app/shared.py", CLEAR);
        write("app/inner/tools.py", CLEAR);
        write("elsewhere/far.py", CLEAR);
        Path file = write("app/inner/main.py", statement + KERNEL.formatted(callee));
        assertThat(summaries(List.of(folder.resolve("elsewhere")), file)).containsExactly("split 2");
    }

    @Test
    void aCycleAMissingImportAndADamagedFileCostOnlyTheKernelsThatNeedThem() throws IOException {
        write("ping.py", "from pong import ghost, clear\nfrom pong import *");
        write("pong.py", "from ping import ghost\nfrom ping import *\n" + CLEAR);
        write("damaged.py", CLEAR + "kernel = (");
        Files.write(folder.resolve("binary.py"), new byte[] {0, 1, (byte) 0xFF});
        write(
                "main.py",
                "import ping, absent, damaged, binary"
                        + Stream.of(
                                        "ping.clear",
                                        "ping.ghost",
                                        "ping.other",
                                        "absent.clear",
                                        "damaged.clear",
                                        "binary.clear")
                                .map(KERNEL::formatted)
                                .collect(Collectors.joining()));
        Project project = new Project(List.of(), Kernels::read).add(folder);
        assertThat(project.split(SplitOptions.under(Guard.EXACT)))
                .extracting(report -> report.foremost().detail())
                .satisfiesExactly(
                        detail -> assertThat(detail).contains("can be compiled"),
                        detail -> assertThat(detail).contains("ping.ghost(a)", "in a cycle"),
                        detail -> assertThat(detail).contains("nothing defines other"),
                        detail -> assertThat(detail).contains("the module absent is not found"),
                        detail -> assertThat(detail).contains("damaged.py:4:10: '(' is never closed"),
                        detail -> assertThat(detail).contains("binary.py"));
        assertThat(project.skipped()).hasSize(2);
    }

    @Test
    void aFieldIsOneRootFromEveryModuleAndTwoOfOneNameAreNot() throws IOException {
        String clear = "@qd.func\ndef clear():\n    for i in grid: grid[i] = 0\n";
        write("own.py", "grid = qd.field(float, 8)\n" + clear);
        write("user.py", "from own import grid\n" + clear);
        write("other.py", "grid = qd.field(float, 8)\n" + clear);
        String kernel = "@qd.kernel\ndef k(a: qd.Tensor):\n    t = own.grid[0]\n    %s.clear()\n    a.fill(t)\n";
        Path file =
                write("main.py", "import own, user, other\n" + kernel.formatted("user") + kernel.formatted("other"));
        assertThat(summaries(List.of(), file)).containsExactly("clobbered-load 2", "split 2");
    }

    @Test
    void aBaseThatIsNotFoundMayOverrideTheBasesAfterIt() throws IOException {
        String kernel = "class Sub(%s):\n  @qd.kernel\n  def k(self):\n    self.clear()\n    self.a.fill(1)\n";
        Path file = write(
                "main.py",
                "from absent import Mixin\nclass Base:\n  @qd.func\n  def clear(self): self.a.fill(0)\n"
                        + kernel.formatted("Base, Mixin")
                        + kernel.formatted("Mixin, Base"));
        assertThat(summaries(List.of(), file)).containsExactly("split 2", "unsupported 0");
    }

    @Test
    void aMethodWithNoCodeIsLeftToSubclasses() throws IOException {
        String kernel =
                "  @qd.kernel\n  def k(self):\n    t = self.a[0]\n    for i in self.a: self.hook(i)\n    self.b.fill(t)\n";
        String hook = "  @qd.func\n  def hook(self, i): %s\n";
        Path file = write(
                "main.py",
                "class Base:\n" + hook.formatted("pass") + kernel + "class Sub(Base):\n"
                        + hook.formatted("self.b[i] = 0") + kernel);
        assertThat(summaries(List.of(), file)).containsExactly("unsupported 0", "split 2");
    }

    @Test
    void anEditToAnImportedFunctionMissesOnlyItsConstruct() throws IOException {
        write("old/tools.py", CLEAR);
        write("new/tools.py", CLEAR.replace("= 0", "= 2"));
        String main = "from tools import clear" + KERNEL.formatted("clear");
        Project old = new Project(List.of(), Kernels::read).add(write("old/main.py", main));
        List<KernelReport> reports = new Project(List.of(), Kernels::read)
                .add(write("new/main.py", main))
                .split(new SplitOptions(null, Guard.EXACT, List.of(), Map.of(), old, false, false));
        assertThat(reports.get(0).foremost().launches())
                .extracting(Outcome.Launch::cached)
                .containsExactly(false, true);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static List<KernelReport> split(List<Path> searchPath, Path path) {
        return new Project(searchPath, Kernels::read).add(path).split(SplitOptions.under(Guard.EXACT));
    }

    private static List<String> summaries(List<Path> searchPath, Path path) {
        return split(searchPath, path).stream().map(Kernels::summary).toList();
    }
}
