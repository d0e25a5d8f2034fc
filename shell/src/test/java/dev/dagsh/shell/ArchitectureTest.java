package dev.dagsh.shell;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.work.Jobs;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.diagnose.catalogue.Departure;
import dev.dagsh.simulator.diagnose.catalogue.SwitchedOn;
import dev.dagsh.simulator.format.files.WholeFile;
import java.util.concurrent.Executors;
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
    void eachRoomUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("runtime")
                .definedBy("dev.dagsh.runtime..")
                .layer("kernel")
                .definedBy("dev.dagsh.kernel..")
                .layer("format")
                .definedBy("dev.dagsh.simulator.format..")
                .layer("hazard")
                .definedBy("dev.dagsh.simulator.hazard..")
                .layer("run")
                .definedBy("dev.dagsh.simulator.run..")
                .layer("scene")
                .definedBy("dev.dagsh.simulator.scene..")
                .layer("search")
                .definedBy("dev.dagsh.simulator.search..")
                .layer("timing")
                .definedBy("dev.dagsh.simulator.timing..")
                .layer("diagnose")
                .definedBy("dev.dagsh.simulator.diagnose..")
                .layer("api")
                .definedBy("dev.dagsh.simulator.api..")
                .layer("shell")
                .definedBy("dev.dagsh.shell..")
                .whereLayer("runtime")
                .mayNotAccessAnyLayer()
                .whereLayer("kernel")
                .mayOnlyAccessLayers("runtime")
                .whereLayer("format")
                .mayOnlyAccessLayers("runtime")
                .whereLayer("hazard")
                .mayOnlyAccessLayers("runtime")
                .whereLayer("run")
                .mayOnlyAccessLayers("runtime")
                .whereLayer("scene")
                .mayOnlyAccessLayers("runtime", "hazard", "run")
                .whereLayer("search")
                .mayOnlyAccessLayers("runtime", "format", "run", "scene")
                .whereLayer("timing")
                .mayOnlyAccessLayers("runtime", "format", "hazard", "run", "scene")
                .whereLayer("diagnose")
                .mayOnlyAccessLayers("runtime", "format", "hazard", "run", "scene", "search", "timing")
                .whereLayer("api")
                .mayOnlyAccessLayers("runtime", "format", "run", "scene", "search")
                .check(CLASSES);
    }

    @Test
    void aRunKnowsNoGraph() {
        noClasses()
                .that()
                .resideInAPackage("dev.dagsh.simulator.run..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.dagsh.runtime.graph..", "dev.dagsh.runtime.tensor..", "dev.dagsh.runtime.routine..")
                .check(CLASSES);
    }

    @Test
    void onlyTheShellUsesTheLibrariesOfTheShell() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.dagsh.shell..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "org.jline..", "org.graalvm..", "com.oracle..")
                .check(CLASSES);
    }

    /** A script's own writeFile is the one exception: it writes where it is told to, as in any language. */
    @Test
    void commandsWriteOnlyThroughAnOutput() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(Output|WholeFile|HostFunctions)")
                .should()
                .callMethodWhere(describe(
                        "it writes a file",
                        call -> call.getTargetOwner().isEquivalentTo(WholeFile.class)
                                && call.getName().equals("write")))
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

    /** The package {@code work} is in this module only so that {@code simulator} and {@code kernel} can both use it. */
    @Test
    void aModelStartsNoThread() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.dagsh.runtime..", "dev.dagsh.simulator.scene..", "dev.dagsh.simulator.run..")
                .and()
                .resideOutsideOfPackage("dev.dagsh.runtime.work")
                .should()
                .dependOnClassesThat(belongToAnyOf(Jobs.class, Executors.class))
                .orShould()
                .callMethod(Thread.class, "start")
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

    /** Besides the routines that defects break, these make a run's plan, warn of an idle defect, or tell of one. */
    @Test
    void fewClassesMayAskWhichDefectIsOn() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.dagsh.runtime.routine..", "dev.dagsh.runtime.settings")
                .and(not(belongToAnyOf(Call.class, Departure.class, SwitchedOn.class)))
                .and()
                .haveNameNotMatching("dev.dagsh.runtime.graph.Derivation")
                .should()
                .callMethod(Settings.class, "has", Defect.class)
                .orShould()
                .callMethod(Settings.class, "defects")
                .orShould()
                .callMethod(RunContext.class, "has", Defect.class)
                .check(CLASSES);
    }

    @Test
    void whatRunsJudgesAndExplainsAModelKnowsNoDefect() {
        noClasses()
                .that()
                .resideInAnyPackage(Stream.of("scene", "run", "search", "diagnose.explain", "diagnose.shrink")
                        .map(name -> "dev.dagsh.simulator." + name + "..")
                        .toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Defect.class, SwitchedOn.class)
                .check(CLASSES);
    }
}
