package dev.dagsh.shell.js;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Memory orders, under each memory model that heeds them. */
final class C11Test {
    /** A thread is words such as {@code x=1:release}, {@code x:acquire}, {@code x+1:relaxed} and {@code :seq_cst}. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            relaxed message     | x=1:relaxed y=1:relaxed / y:relaxed x:relaxed          | 10   | pso c11
            unread release      | x=1:relaxed y=1:release / y:relaxed x:relaxed          | 10   | c11
            release and acquire | x=1:relaxed y=1:release / y:acquire x:relaxed          | 10   | ''
            fences for them     | x=1:relaxed :release y=1:relaxed / y:relaxed :acquire x:relaxed | 10 | ''
            release sequence    | x=1:relaxed y=1:release / y+1:relaxed / y:acquire x:relaxed | 120  | ''
            releasing update    | x=1:relaxed y+1:release / y:acquire x:relaxed          | 010  | ''
            relaxed update      | x=1:relaxed y+1:relaxed / y:acquire x:relaxed          | 010  | pso c11
            store buffering     | x=1:release y:acquire / y=1:release x:acquire          | 00   | tso pso c11
            past a release      | x=1:relaxed z=1:release y:acquire / y=1:relaxed :acq_rel x:acquire | 00 | tso pso c11
            seq_cst accesses    | x=1:seq_cst y:seq_cst / y=1:seq_cst x:seq_cst          | 00   | ''
            seq_cst fences      | x=1:relaxed :seq_cst y:relaxed / y=1:relaxed :seq_cst x:relaxed | 00 | ''
            independent reads   | x=1:release / y=1:release / x:acquire y:acquire / y:acquire x:acquire | 1010 | c11
            coherence           | x=1:relaxed x=2:relaxed / x:relaxed x:relaxed          | 21   | ''
            """)
    void anOutcomeIsAllowedByTheseModelsAlone(String name, String program, String outcome, String models) {
        assertThat(Verdicts.evaluate("""
                        const actors = "%s".split(" / ").map((thread) => function* (m) {
                          let seen = "";
                          for (const word of thread.split(" ")) {
                            const [, cell, sign, value, order] = /(\\w?)([=+]?)(\\d?):(.*)/.exec(word);
                            if (!cell) yield m.fence(order);
                            else if (sign === "=") yield m.store(cell, Number(value), order);
                            else seen += yield sign ? m.add(cell, Number(value), order) : m.load(cell, order);
                          }
                          return seen;
                        });
                        protocol({ cells: { x: 0, y: 0, z: 0 }, actors: { ...actors },
                                   finally: (_, results) => Object.values(results).join("") !== "%s" });
                        const models = ["tso", "pso", "c11"];
                        const { rows } = explore({ vary: { memoryModel: models } });
                        print(models.filter((_, i) => rows[i].status !== "proved").join(" "));""".formatted(program, outcome))).isEqualTo(models);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            yield m.lock("x"); yield* bump(m); yield m.unlock("x")                                       | proved
            while (!(yield m.casWeak("x", 0, 1, "acquire"))); yield* bump(m); yield m.store("x", 0, "release") | proved
            while (!(yield m.cas("x", 0, 1, "relaxed"))); yield* bump(m); yield m.store("x", 0, "release") | data-race
            while (!(yield m.cas("x", 0, 1, "acquire"))); yield* bump(m); yield m.store("x", 0, "relaxed") | data-race
            yield m.lock("x"); yield* bump(m)                                                            | deadlock
            yield m.load("n", "plain"); yield m.load("n")                                                | n is plain here, but atomic
            """)
    void aPlainCellNeedsAReleaseAndAnAcquire(String code, String verdict) {
        assertThat(Verdicts.of("""
                        function* bump(m) { yield m.store("n", (yield m.load("n", "plain")) + 1, "plain"); }
                        function* both(m) { %s }
                        protocol({ memoryModel: "c11", cells: { x: 0, n: 0 }, actors: { a: both, b: both },
                                   finally: (c) => c.n === 2 });""".formatted(code))).contains(verdict);
    }

    @Test
    void aWaiterMayMissAValueButNeverReadsAStaleOneForEver() {
        String script = """
                protocol({ memoryModel: "c11", cells: { x: 0 }, actors: {
                  *a(m) { yield m.store("x", 1, "relaxed"); yield m.store("x", 2, "relaxed"); }, *b(m) { %s } } });""";
        assertThat(Verdicts.of(script.formatted("yield m.until('x', (v) => v === 1, 'relaxed')")))
                .isEqualTo("deadlock");
        String spins = script.formatted("while ((yield m.load('x', 'relaxed')) !== 2);");
        assertThat(Verdicts.of(spins)).isEqualTo("proved");
        assertThat(Verdicts.of(spins, "sweep({ runs: 200 })")).isEqualTo("ok");
    }

    @Test
    void moreStoresThanAreKeptIsNoProofButSweepsAsUsual() {
        String script = """
                protocol({ memoryModel: "c11", cells: { x: 0, done: 0 }, actors: {
                  *a(m) { for (let i = 0; i < %d; i++) yield m.add("x", 1, "relaxed"); yield m.store("done", 1); },
                  *b(m) { yield m.until("done", (v) => v); } } });""";
        assertThat(Verdicts.of(script.formatted(63))).isEqualTo("proved");
        assertThat(Verdicts.evaluate(script.formatted(64) + "print(explore().cutOff, sweep({ runs: 5 }).inconclusive)"))
                .isEqualTo("message-cap 0");
    }

    @Test
    void anOrderThatIsIgnoredIsPointedOut() {
        assertThat(Verdicts.evaluate(
                        "protocol({ cells: { x: 0 }, actors: { *a(m) { yield m.load('x', 'acquire'); } } });"
                                + "print(explore().assumes[1])"))
                .startsWith("warning: memory orders are ignored under sc")
                .endsWith("\nmemory orders are ignored under sc");
    }

    @Test
    void whyNamesTheStaleReadAndTheStoreThatItMissed() {
        assertThat(Verdicts.evaluate("""
                        protocol({ memoryModel: "c11", cells: { data: 0, flag: 0 }, actors: {
                          *writer(m) { yield m.store("data", 42, "relaxed"); yield m.store("flag", 1, "release"); },
                          *reader(m) { yield m.until("flag", (v) => v, "relaxed"); assert(yield m.load("data", "relaxed")); } } });
                        const seed = sweep({ runs: 100 }).firstFailingSeed;
                        dispatch({ seed });
                        shrink();
                        print(format(why()));"""))
                .contains("store data relaxed", "reads data = 0 (stale: misses the store of 42");
    }

    @Test
    void everySampleLitmusTestGivesTheMachinesVerdict() {
        Path tests = Path.of(System.getProperty("dagsh.samples", ""), "protocols/litmus.json");
        assumeTrue(Files.exists(tests));
        assertThat(Verdicts.evaluate("""
                        const { tests } = JSON.parse(readFile("%s"));
                        const wrong = tests.filter(({ threads, ask, machine }) => {
                          const actors = threads.map((thread) => function* (m) {
                            const registers = {};
                            for (const { op, cell, value, expected, order, failure, into, if: guard = {} } of thread) {
                              if (Object.entries(guard).some(([name, is]) => (registers[name] ?? 0) !== is)) continue;
                              const given = op === "cas" ? [cell, expected, value, order, failure] : [cell, value, order];
                              const result = yield m[op](...given.filter((each) => each !== undefined));
                              if (into) registers[into] = Number(result);
                            }
                            return registers;
                          });
                          const cells = Object.fromEntries(threads.flat().filter((o) => o.cell).map((o) => [o.cell, 0]));
                          const asked = (end) => Object.entries(ask).every(([name, is]) => (end[name] ?? 0) === is);
                          protocol({ memoryModel: "c11", cells, actors: { ...actors }, finally: (end, results) =>
                            ask === "race" || !asked(Object.assign({ ...end }, ...Object.values(results))) });
                          const { status, fault } = explore({ jobs: 1 });
                          const allowed = ask === "race" ? "data-race" : "assertion";
                          return (fault?.kind ?? status) !== (machine === "allowed" ? allowed : "proved");
                        });
                        print(tests.length > 0, wrong.map((test) => test.name));""".formatted(tests))).isEqualTo("true []");
    }
}
