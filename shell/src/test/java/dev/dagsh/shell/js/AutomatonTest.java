package dev.dagsh.shell.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Equal states of an actor merge, so loops close, and runs need no JavaScript. */
final class AutomatonTest {
    private static final String RING = "scripts/examples/ring-queue.js";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            while (!(yield m.load('x')));
            do { const seen = [yield m.load('x'), yield m.load('y')]; if (seen[0]) break; } while (true);
            for (;;) if (yield* (function* () { return (yield m.load('x')) + (yield m.load('y')); })()) break;
            out: for (;;) for (const cell of new Set(['x', 'y'])) if (yield m.load(cell)) break out;
            for (let turn = 0; ; turn = (turn + 1) % 3) { const at = () => turn; if (yield m.load('x')) return at(); }
            while (!(yield m.cas('x', 1, 2))) try { yield m.fence(); } finally { yield m.load('y'); }
            while (!(yield m.load('x'))) { yield m.store('y', 1); yield m.store('y', 0); }
            while (!(yield m.load('x'))) outer = 1 - outer;
            """)
    void aSpinIsAWaitAndOneWithoutEndIsAFault(String spin) {
        String script = "let outer = 0; protocol({ cells: { x: 0, y: 0 }, actors: { *a(m) { " + spin + " },"
                + " *b(m) { yield m.store('x', %d); } } });";
        assertThat(Verdicts.of(script.replace("%d", "1"))).isEqualTo("proved");
        assertThat(Verdicts.of(script.replace("%d", "1"), "sweep({ runs: 20, strategy: 'pct' })"))
                .isEqualTo("ok");
        assertThat(Verdicts.of(script.replace("%d", "0"))).isEqualTo("livelock");
        assertThat(Verdicts.of(script.replace("%d", "0"), "dispatch({ seed: 1 })"))
                .isEqualTo("livelock");
    }

    @Test
    void anEndlessSpinHasASeedAndADumpThatReplays() throws IOException {
        String script = write("""
                protocol({ cells: { x: 0 }, actors: {
                  *a(m) { yield m.store("x", 1); yield m.store("x", 0); },
                  *b(m) { while (!(yield m.load("x"))); } } });""");
        String dump = folder.resolve("dump.json").toString();
        assertThat(Shell.run("sweep", script, "--runs", "20", "--dump", dump).out())
                .contains("fault: livelock", "b load x (line 3)", "--seed");
        assertThat(Shell.run("replay", dump).out()).startsWith("fault: livelock");
    }

    @Test
    void aLoopThatAChoiceCanLeaveIsNoLivelock() {
        assertThat(Verdicts.of("protocol({ actors: { *a(m) { while ((yield m.choose(3)) < 2); } } })"))
                .isEqualTo("proved");
        assertThat(Verdicts.of(
                        "protocol({ cells: { x: 0 }, actors: { *a(m) { assert(yield m.casWeak('x', 0, 1)); } } })"))
                .isEqualTo("assertion");
    }

    @Test
    void aProofThatNeverReachesAGoalIsVacuous() throws IOException {
        String script = write("""
                protocol({ cells: { n: 0 }, actors: { *a(m) { yield m.add("n", 1); yield m.add("n", -1); } },
                           sometimes: { up: (c) => c.n === 1, twice: (c) => c.n === Number(defines.n) } });""");
        Shell.Finished vacuous = Shell.run("explore", script, "-D", "n=2", "--json");
        assertThat(vacuous.status()).isEqualTo(4);
        assertThat(vacuous.out()).contains("\"status\":\"inconclusive\"", "\"unreached\":[\"twice\"]");
        assertThat(Verdicts.of("", "explore('" + script + "', { define: { n: 0 } })"))
                .isEqualTo("proved");
    }

    @Test
    void anEdgeIsLearntOnce() {
        assertThat(Verdicts.evaluate("""
                        function* add(m) { for (let i = 0; i < 2; i++) { yield m.add("n", 1); print("ran"); } }
                        protocol({ cells: { n: 0 }, actors: { a: add, b: add } });
                        sweep({ runs: 500 });""").lines())
                .as("each actor's first add can give 3 values, and so can its second")
                .hasSize(12);
    }

    @Test
    void statesThatDifferOnlyInADeadVariableAreOne() {
        assertThat(Verdicts.evaluate("""
                        function* roll(m) { const n = yield m.choose(9); yield m.fence(); assert(n < 9); yield m.fence(); print("end"); }
                        protocol({ actors: { roll } });
                        explore();""")).isEqualTo("end");
    }

    @Test
    void anyNumberOfJobsGivesTheSameBytes() {
        String sweep =
                "print(JSON.stringify(sweep('" + RING + "', { define: { relax: 'free' }, runs: 400, jobs: %d })))";
        assertThat(Verdicts.evaluate(sweep.formatted(3)))
                .isEqualTo(Verdicts.evaluate(sweep.formatted(1)))
                .contains("data-race");
    }

    @Test
    void anArrayOfCellsIsAnArrayToAConditionAndActorsHaveResults() {
        String script = """
                protocol({ cells: { seq: [[0, 1], [2]] }, actors: { *a(m) { return { old: yield m.add("%s", 5) }; } },
                           finally: (c, { a }) => JSON.stringify(c) === '{"seq":[[0,6],[2]]}' && a.old === 1 });""";
        assertThat(Verdicts.of(script.formatted("seq[0][1]"))).isEqualTo("proved");
        assertThat(Verdicts.of(script.formatted("seq[0][0]"))).isEqualTo("assertion");
        assertThat(Verdicts.of(script.formatted("seq[0][2]"))).endsWith("seq[0] is the cells seq[0][0] to seq[0][1]");
    }

    @Test
    void aDefineReachesTheScriptItsRowsItsAgainLineAndItsDump() throws IOException {
        String script = write("""
                const limit = JSON.parse(defines.maxCount);
                protocol({ cells: { n: 0 }, actors: { *a(m) { yield m.add("n", Number(defines.by)); } },
                           always: (c) => c.n <= limit });""");
        String dump = folder.resolve("dump.json").toString();
        Shell.Finished varied = Shell.run(
                "explore", script, "-D", "by=2", "--vary", "define.maxCount=2,1", "--dump", dump, "-D", "bye=1");
        assertThat(varied.out())
                .containsPattern("2 +proved")
                .containsPattern("1 +assertion")
                .contains("-D by=2 -D bye=1 -D maxCount=1");
        assertThat(varied.err()).contains("no script names defines.bye");
        assertThat(Shell.run("replay", dump).out()).contains("Memory has n = 2.");
        assertThat(Verdicts.evaluate("print(explore('" + script + "', { define: { by: 1 },"
                        + " vary: { define: { maxCount: [0, 1] } } }).rows.map((row) => [row.defines, row.status]))"))
                .contains("maxCount: \"0\" }, \"fault\"", "maxCount: \"1\" }, \"proved\"");
        assertThat(Verdicts.of("", "explore({ define: { by: 1 } })")).contains("name one as the SOURCE");
    }

    @Test
    void theRingQueueNeedsAllButTheLoadsOfAnActorsOwnCounter() {
        assertThat(Verdicts.evaluate(
                        "const relax = ['own-tail', 'read-head', 'publish', 'own-head', 'read-tail', 'free'];"
                                + "const { rows } = explore('" + RING + "', { vary: { define: { relax } } });"
                                + "print(relax.filter((_, i) => rows[i].status === 'proved').join())"))
                .isEqualTo("own-tail,own-head");
    }

    private String write(String script) throws IOException {
        return Files.writeString(folder.resolve("p.js"), script).toString();
    }
}
