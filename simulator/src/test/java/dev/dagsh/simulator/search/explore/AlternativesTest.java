package dev.dagsh.simulator.search.explore;

import static dev.dagsh.simulator.search.explore.Toy.await;
import static dev.dagsh.simulator.search.explore.Toy.failIf;
import static dev.dagsh.simulator.search.explore.Toy.jumpIf;
import static dev.dagsh.simulator.search.explore.Toy.mayJump;
import static dev.dagsh.simulator.search.explore.Toy.store;
import static dev.dagsh.simulator.search.explore.Toy.storeAny;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.diagnose.debug.Debugger;
import dev.dagsh.simulator.diagnose.dump.Dump;
import dev.dagsh.simulator.diagnose.dump.DumpReader;
import dev.dagsh.simulator.diagnose.dump.DumpWriter;
import dev.dagsh.simulator.diagnose.shrink.Shrink;
import dev.dagsh.simulator.format.files.JsonWriter;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Schedule;
import dev.dagsh.simulator.scene.SceneScript;
import dev.dagsh.simulator.scene.ScriptRun;
import dev.dagsh.simulator.search.explore.Toy.Instruction;
import dev.dagsh.simulator.search.sweep.Count;
import dev.dagsh.simulator.search.sweep.SeedRange;
import dev.dagsh.simulator.search.sweep.Sweep;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A step with several outcomes, through everything that orders, keeps or repeats steps. */
class AlternativesTest {
    /** The fault needs outcome 3 of the first step. The third actor only adds switches. */
    private static final Scene SCENE = new Scripted(Toy.scene(List.of(
            List.of(storeAny(0, 5), store(1, 1)),
            List.of(await(1, 1), failIf(0, 3)),
            List.of(storeAny(2, 2), store(2, 2), store(2, 3)))));

    @Test
    void aSweepTakesEachOutcomeAndFavoursTheFirst() {
        Runner runner = new Runner(SCENE);
        int[] runs = new int[5];
        for (int seed = 0; seed < 1000; seed++) {
            Status status = runner.trial(seed).status();
            int stored = (int) ((Toy) runner.model()).cells.peek(0);
            runs[stored]++;
            assertThat(status).isEqualTo(stored == 3 ? Status.FAULT : Status.OK);
        }
        Count faults = new Sweep(SCENE, SeedRange.of(0, 1000)).run().faults().get(FaultKind.ASSERTION);

        assertThat(faults.runs()).isEqualTo(runs[3]);
        assertThat(Arrays.stream(runs).min().orElseThrow()).isGreaterThan(80);
        assertThat(runs[0]).isGreaterThan(2 * runs[1]);
    }

    @Test
    void exploreFindsTheOneOutcomeThatFails() {
        Counterexample fault =
                Explorer.explore(SCENE, Limits.DEFAULT, states -> {}).fault();

        assertThat(fault.schedule().choices().toIntArray()).containsExactly(Choice.of(0, 3), 0, 1, 1);
    }

    @Test
    void shrinkKeepsTheOutcomeThatMatters() {
        Runner runner = new Runner(SCENE);
        for (int seed = 0; seed < 100; seed++) {
            RecordedRun run = RecordedRun.of(SCENE, runner, (long) seed);
            if (run.result().status() == Status.FAULT) {
                RecordedRun shrunk = Shrink.of(run, size -> {}).run();

                assertThat(shrunk.schedule().choices().toIntArray())
                        .as("seed %d", seed)
                        .containsExactly(Choice.of(0, 3), 0, 1, 1);
            }
        }
    }

    @Test
    void aDumpKeepsTheOutcomesAndReplaysThem() throws IOException {
        RecordedRun run = RecordedRun.of(SCENE, Schedule.of(0, Choice.of(2, 1), Choice.of(0, 3), 0, 1, 1));
        StringWriter text = new StringWriter();
        JsonWriter.write(text, json -> DumpWriter.write(json, Dump.of(run)));

        assertThat(text.toString()).contains("\"choices\":[2,0,0,1,1],\"alternatives\":[1,3,0,0,0]");
        assertThat(read(text.toString()).replay(SCENE)).isEqualTo(run);
        assertThatThrownBy(() -> read(text.toString().replace("[1,3,", "[1,7,")).replay(SCENE))
                .hasMessageContaining("step 2, by t0, has no alternative 7");
        assertThatThrownBy(() -> read(text.toString().replace("[1,3,", "[0,3,")).replay(SCENE))
                .hasMessageContaining("other steps");
        assertThatThrownBy(() -> read(text.toString().replace("[1,3,", "[3,"))).hasMessageContaining("for each of");
    }

    @Test
    void theDebuggerFollowsAnOutcomeOrTakesAnother() {
        Debugger debugger = new Debugger(SCENE, Schedule.of(0, Choice.of(0, 3), 0, 1, 1));
        debugger.resume(null);
        assertThat(debugger.run().result().status()).isEqualTo(Status.FAULT);

        debugger.back(4);
        assertThatThrownBy(() -> debugger.stepWith("t0", 5)).hasMessageContaining("no alternative 5");
        assertThat(debugger.run().result().steps()).isZero();
        debugger.stepWith("t0", 4);
        debugger.resume(null);
        assertThat(debugger.run().result().status()).isEqualTo(Status.OK);
    }

    @Test
    void aLoopIsALivelockOnlyIfNoOutcomeLeadsOut() {
        List<Instruction> mayLeave = List.of(mayJump(0), mayJump(0), mayJump(0));
        List<Instruction> cannot = List.of(mayJump(0), storeAny(1, 3), jumpIf(0, 0, 0));

        assertThat(fairly(mayLeave).status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(fairly(cannot).fault().kind()).isEqualTo(FaultKind.LIVELOCK);
    }

    private static RunResult fairly(List<Instruction> program) {
        return RecordedRun.of(Toy.scene(List.of(program)), Schedule.of(0).thenFairly())
                .result();
    }

    private static Dump read(String text) {
        return DumpReader.read(new StringReader(text), "dump");
    }

    /** A dump of a scene that is no graph needs a script. */
    private record Scripted(Scene scene) implements Scene, SceneScript.Origin {
        @Override
        public Settings settings() {
            return scene.settings();
        }

        @Override
        public Scene with(Settings settings) {
            return new Scripted(scene.with(settings));
        }

        @Override
        public String hash() {
            return scene.hash();
        }

        @Override
        public boolean parallel() {
            return true;
        }

        @Override
        public Model newModel() {
            return scene.newModel();
        }

        @Override
        public SceneScript.Script script() {
            return () -> new ScriptRun("toy.js", Map.of("toy.js", ""), List.of(), List.of(), 1, List.of(), Map.of());
        }

        @Override
        public int call() {
            return 1;
        }
    }
}
