package dev.dagsh.shell;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.Settings;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of the layout. */
final class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(
                    "runtime/target/classes",
                    "simulator/target/classes",
                    "kernel/target/classes",
                    "shell/target/classes");

    @Test
    void modulesDependOneWay() {
        noClasses()
                .that()
                .resideInAPackage("dev.dagsh.runtime..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.dagsh.simulator..", "dev.dagsh.shell..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage("dev.dagsh.simulator..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.dagsh.shell..", "picocli..", "org.jline..", "org.graalvm..")
                .check(CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.dagsh.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theRuntimeDoesNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage("dev.dagsh.runtime..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.nio.channels..", "java.net..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.io\\.(?!Serial).*")
                .check(CLASSES);
    }

    @Test
    void onlyTheEntryPointTouchesTheProcessStreams() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.dagsh.shell")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CLASSES);
    }

    @Test
    void whatRunsAndJudgesAModelKnowsNoDefect() {
        noClasses()
                .that()
                .resideInAnyPackage(Stream.of("scene", "run", "search")
                        .map(name -> "dev.dagsh.simulator." + name + "..")
                        .toArray(String[]::new))
                .should()
                .accessFieldWhere(describe(
                        "it is a defect", access -> access.getTargetOwner().isEquivalentTo(Defect.class)))
                .orShould()
                .callMethod(Settings.class, "has", Defect.class)
                .check(CLASSES);
    }
}
