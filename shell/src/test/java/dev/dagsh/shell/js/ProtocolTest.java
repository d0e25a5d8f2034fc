package dev.dagsh.shell.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ProtocolTest {
    @TempDir
    Path folder;

    @Test
    void eachOperationYieldsWhatItShould() throws IOException {
        String script = withActor("""
                assert((yield m.exchange("x", 12)) === 0);
                assert((yield m.and("x", 6)) === 12);
                assert((yield m.or("x", 3)) === 4);
                assert((yield m.add("x", -9)) === 7);
                assert((yield m.cas("x", 0, 1)) === false);
                assert((yield m.cas("x", -2, 2 ** 52)) === true);
                assert((yield m.until("y", (v) => v > 0)) === 1);""", "finally: (c) => c.x === 2 ** 52");
        assertThat(Shell.run("explore", script).ok()).startsWith("proved");
    }

    @Test
    void aLockExcludesAndItsAbsenceLosesAnUpdate() {
        assertThat(Shell.js("""
                        for (const locked of [true, false]) {
                          function* count(m) {
                            if (locked) yield m.lock("mutex");
                            yield m.store("n", (yield m.load("n")) + 1);
                            if (locked) yield m.unlock("mutex");
                          }
                          protocol({ memoryModel: "pso", cells: { n: 0, mutex: 0 }, actors: { a: count, b: count },
                                     finally: (c) => c.n === 2 });
                          const { status, fault } = explore();
                          print(fault?.message ?? status);
                        }""").ok())
                .isEqualTo("proved\nfinally does not hold: (c) => c.n === 2\nMemory has n = 1.\n");
    }

    @Test
    void aDeadlockSaysWhoWaitsForWhat() {
        assertThat(Shell.js("""
                        protocol({ cells: { p: 0, q: 0, go: 0 }, actors: {
                          *a(m) { yield m.lock("p"); yield m.lock("q"); },
                          *b(m) { yield m.lock("q"); yield m.lock("p"); },
                          *c(m) { yield m.until("go", (v) => v === 1); } } });
                        print(dispatch().fault.message);""").ok())
                .contains(
                        "a waits for the lock q (line 2), which b holds.",
                        "b waits for the lock p (line 3), which a holds.",
                        "c waits for go, which is 0, to pass (v) => v === 1 (line 4).");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            assert(false, "at once")              |                              | a fails the assertion at p.js:2: at once
            assert(yield m.load("y"))             |                              | a had just read y = 0.
            yield m.unlock("x")                   |                              | a unlocks x (line 2), which nobody has locked.
            yield m.add("x",1);yield m.add("x",-1)| always: (c) => c.x + c.y < 2 | Memory has x = 1, y = 1.
            ~~                                    | always: (c) => c.x > 0       | Those are the cells' first values.
            ~~                                    | finally(c) { assert(!c.y); } | finally fails the assertion at p.js:3.
            """)
    void aBrokenPromiseIsAnAssertionFault(String code, String options, String message) throws IOException {
        Shell.Finished explored = Shell.run("explore", withActor(code, options));
        assertThat(explored.status()).isEqualTo(1);
        assertThat(explored.out()).startsWith("fault: assertion").contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            yield m.load("xx")                          |                          | p.js:2: unknown cell 'xx'
            m.store("x", 1)                             |                          | p.js:2: a calls m.store without yielding it
            m.store("x", 1); yield m.fence()            |                          | p.js:2: a calls m.store without yielding it
            assert(m.load("x") === 0)                   |                          | p.js:2: a calls m.load without yielding it
            yield m.load("x") === 0                     |                          | p.js:2: a calls m.load without yielding it
            try { yield m.store("x", 1.5) } catch {}    |                          | p.js:2: a gives m.store 1.5, but a cell holds an integer
            yield m.cas("x", 0)                         |                          | p.js:2: a gives m.cas undefined
            yield m.add("x", 2**53-1); yield m.add("x",1)|                         | p.js:2: add would make x 9007199254740992
            yield m.until("x", 1)                       |                          | p.js:2: a gives m.until 1 for a test
            yield m.until("x", (v) => { v === 1 })      |                          | p.js:2: a waits on a test that returns nothing
            yield                                       |                          | a yields undefined, which is no operation
            yield (function* () {})()                   |                          | a yields a generator; call one with yield*
            yield m.store("x", Math.random() < 2 ? 1 : 0)|                         | p.js:2: a is not deterministic: it calls Math.random
            yield m.store("x", runs++)                  |                          | p.js:2: what a does depends on runs
            ~~                                          | always: (c) => c.z       | p.js:3: always reads an unknown cell 'z'
            ~~                                          | finally: (c) => { c.x }  | finally returns nothing
            """)
    void aMistakeGetsOneLine(String code, String options, String message) throws IOException {
        assertThat(Shell.run("dispatch", withActor(code, options)).refusal()).startsWith(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            protocol()                                               | protocol takes an object
            protocol({ actors: {} })                                 | a protocol has 1 to 64 actors, not 0
            protocol({ actors: { a: 1 } })                           | the actor a is 1, not a generator
            protocol({ actors: { *a() {} }, cells: { x: "0" } })     | the cell x holds an integer, not "0"
            protocol({ actors: { *a() {} }, memoryModel: "arm" })    | unknown memoryModel 'arm'; use one of sc, tso, pso, c11
            protocol({ actors: { *a() {} }, final: () => true })     | protocol has no option final
            protocol({ actors: { async *a() {} } }); dispatch()      | a is no generator
            protocol({ actors: { *a() { sweep(); } } }); dispatch()  | a cannot call sweep
            """)
    void aBadDefinitionThrows(String code, String message) {
        Shell.Finished finished = Shell.js(code);
        assertThat(finished.status()).isEqualTo(3);
        assertThat(finished.err()).contains(message);
    }

    @Test
    void aSpinLoopRunsUnderAStrategyThatFavoursItAndIsProved() throws IOException {
        String script = withActor("while (!(yield m.load('y')));", "");
        assertThat(Shell.run("sweep", script, "--runs", "10", "--strategy", "pct")
                        .ok())
                .startsWith("ok");
        assertThat(Shell.run("explore", script).ok()).startsWith("proved");
    }

    @Test
    void theDebuggerForcesTheRaceByHoldingAStoreBack() throws IOException {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type("load scripts/examples/doorbell.js");
        assertThat(prompt.type("show")).contains("a protocol under pso", "actors: scheduler, core");
        prompt.type("step scheduler; park scheduler.buffer.payload; break 'load payload'");
        assertThat(prompt.type("continue")).contains("breakpoint 1");
        assertThat(prompt.type("step core")).contains("Still in the store buffer of scheduler: payload = 7");
        assertThat(prompt.type("why")).contains("flush doorbell");
        assertThat(prompt.type("shrink; trace")).contains("store payload (line 16)");
        prompt.type("save " + folder.resolve("run.svg"));
        assertThat(Files.readString(folder.resolve("run.svg"))).contains("until doorbell");
    }

    @Test
    void undoBringsTheGraphBack() {
        assertThat(Shell.js("task('A'); protocol({ actors: { *a() {} } }); undo(); print(dispatch().tasks.total)")
                        .ok())
                .isEqualTo("1\n");
    }

    @Test
    @Timeout(60)
    void anInterruptNamesTheActorThatNeverYields() throws Exception {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.evaluate("""
                var loops = false;
                protocol({ actors: { *stuck() { while (loops); } } });
                dispatch();
                loops = true;""");
        // It is named once it has run for a second, and a busy machine may be slow to start it.
        String printed = "";
        for (long millis = 1_300; !printed.contains("without a yield"); millis *= 2) {
            CompletableFuture<String> running = CompletableFuture.supplyAsync(() -> prompt.type("dispatch"));
            do {
                Thread.sleep(millis);
            } while (!prompt.interrupt());
            printed = running.get();
        }
        assertThat(printed)
                .containsPattern("stuck had run for \\d+ s without a yield")
                .endsWith("interrupted\n");
        assertThat(prompt.evaluate("loops = false; dispatch().status")).contains("ok");
    }

    /** A protocol with that code on line 2 and those options on line 3, beside an actor that sets y. */
    private String withActor(String code, String options) throws IOException {
        String script = "let runs = 0; protocol({ cells: { x: 0, y: 0 }, actors: {\n*a(m) { " + code + " },\n"
                + "*b(m) { yield m.store('y', 1); } }, " + (options == null ? "" : options) + " });";
        return Files.writeString(folder.resolve("p.js"), script).toString();
    }
}
