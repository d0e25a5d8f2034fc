package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.protocol.Operation;
import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.diagnose.dump.Dump;
import dev.dagsh.simulator.diagnose.dump.DumpReader;
import dev.dagsh.simulator.diagnose.glossary.Glossary;
import dev.dagsh.simulator.format.files.Texts;
import dev.dagsh.simulator.scene.GraphScene;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whoever adds a step, a cell or a kind of fault learns here that {@code help} lacks it. */
final class GlossaryTest {
    private static final String ROUTINES = "dev.dagsh.runtime.routine.";
    private static final String EVERY_FEATURE = """
            set clusters 2; set hazards ignore; tensor K --shape 8
            task P --early-resolve --alloc T:8:f32 --out K; task C --after P --on aic --blocks 2 --sync-start --waits-for P
            task D --deferred --in T; task E --on dummy
            """;

    private final Glossary glossary = new Glossary();

    @Test
    void theStepsWithHelpAreThoseOfTheRoutines() {
        List<String> steps = new ClassFileImporter()
                .importPackages("dev.dagsh.runtime.routine").stream()
                        .filter(type -> type.isEnum() && type.getSimpleName().equals("Step"))
                        .flatMap(type -> Spelling.all((Enum<?>[]) type.reflect().getEnumConstants()).stream()
                                .filter(step -> !step.startsWith("then-"))
                                .map(step ->
                                        type.getName().replace(ROUTINES, "").replace("$Step", "." + step)))
                        .toList();

        List<String> explained = Texts.beside(Glossary.class, "steps.properties").keySet().stream()
                .filter(key -> key.matches(".*\\..*\\..*"))
                .toList();

        assertThat(steps)
                .filteredOn(step -> !explained.contains(step))
                .as("missing from steps.properties")
                .isEmpty();
        assertThat(explained)
                .isNotEmpty()
                .filteredOn(step -> !steps.contains(step))
                .as("no longer steps")
                .isEmpty();
    }

    @Test
    void everyKindOfFaultAndOperationHasHelp() {
        assertThat(lacking("fault", Spelling.all(FaultKind.values()).stream())).isEmpty();
        assertThat(lacking("step", Spelling.all(Operation.Kind.values()).stream()))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "runtime host; next-run; task G --worker 0,1",
                "runtime hbg",
                "runtime tmr; set dep-pool 64",
                "ranks 2; task S --signal x --blocks 2 --barrier blocks; task W --wait x:1"
            })
    void everyActorCellAndValueHasHelp(String setting, @TempDir Path folder) throws IOException {
        Path dump = folder.resolve("dump.json");
        Shell.commands(EVERY_FEATURE + "set " + setting + "; dump --seed 0 --output " + dump)
                .ok();
        Dump stored = DumpReader.read(Files.newBufferedReader(dump), "dump");
        Model model = new GraphScene(stored.graph(), stored.settings()).newModel();
        Set<String> locals = IntStream.of(model.memory().layout().locals())
                .mapToObj(model.memory().layout()::nameOf)
                .collect(Collectors.toSet());
        List<Region> regions = model.memory().layout().regions().stream()
                .filter(region -> region.kind() != Region.Kind.GHOST && !locals.contains(region.name()))
                .toList();
        Stream<String> values = regions.stream()
                .flatMap(region -> LongStream.range(0, 10).mapToObj(value -> shown(region, value)))
                .filter(value -> value.matches("[a-z+-]{4,}"));

        assertThat(lacking("actor", model.actors().stream().map(Actor::name))).isEmpty();
        assertThat(lacking("cell", regions.stream().map(Region::name))).isEmpty();
        assertThat(lacking("", Stream.concat(values, locals.stream()))).isEmpty();
    }

    @Test
    void aStepNamesItsRealFunctionOnEachRuntime() {
        assertThat(Shell.run("help", "drop-reference", "A").ok())
                .containsSubsequence(
                        "step of host",
                        "on_consumed, in orchestrator.cpp",
                        "step of tmr",
                        "release_producer, in pto_scheduler.h");
    }

    @ParameterizedTest
    @CsvSource({
        "state[A], state: cell",
        "ring1.tail, ring.tail: cell",
        "sched2@1, sched: actor",
        "Deadlock, deadlock: fault",
        "early-queue, early-queue: setting",
        "map, map: cell",
        "map, map insert",
        "lookup-capped-at-16, : defect"
    })
    void aWordIsFoundAsItIsPrinted(String word, String heading) {
        assertThat(Shell.run("help", word).ok()).contains(heading);
    }

    @Test
    void aMisspeltWordGetsASuggestion() {
        assertThat(Shell.run("help", "claim-block").refusal()).endsWith("did you mean claim-blocks?");
    }

    /** A format of tokens refuses a value that names no task. */
    private static String shown(Region region, long value) {
        try {
            return region.value().show(value);
        } catch (IndexOutOfBoundsException e) {
            return "";
        }
    }

    private List<String> lacking(String kind, Stream<String> words) {
        return words.distinct()
                .filter(word -> glossary.find(word).stream()
                        .noneMatch(meaning -> meaning.kind().startsWith(kind)))
                .toList();
    }
}
