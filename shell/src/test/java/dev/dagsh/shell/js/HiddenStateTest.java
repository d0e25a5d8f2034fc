package dev.dagsh.shell.js;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Wherever a script keeps a value, the verdict is right, or the script is refused. */
final class HiddenStateTest {
    /** Each is a declaration, a way to keep {@code v}, and a way to get it back, which gives 0 at first. */
    static Stream<Arguments> hidingPlaces() {
        return """
                let n = 0                                   | n = v                        | n
                const o = { in: { n: 0 } }                  | o.in.n = v                   | o.in.n
                const a = []                                | a.push(v)                    | a.at(-1) ?? 0
                const map = new Map([[1, 0]])               | map.set(1, v)                | map.get(1)
                const keys = new Set()                      | v && keys.add('k')           | keys.size
                const key = {}, weak = new WeakMap()        | weak.set(key, v)             | weak.get(key) ?? 0
                const bytes = new Int16Array(4)             | bytes[2] = v                 | bytes[2]
                const shared = new DataView(new SharedArrayBuffer(4)) | shared.setInt8(1, v) | shared.getInt8(1)
                const date = new Date(0)                    | date.setTime(v)              | date.getTime()
                const pattern = /a/g                        | pattern.lastIndex = v        | pattern.lastIndex
                const box = new (class { #n = 0; put(v) { this.#n = v } get n() { return this.#n } })() | box.put(v) | box.n
                class C { static n = 0 }                    | C.n = v                      | C.n
                const s = Symbol(), o = { [s]: 0 }          | o[s] = v                     | o[s]
                const cell = ((n) => ({ put: (v) => n = v, get: () => n }))(0) | cell.put(v) | cell.get()
                const p = new Proxy({ n: 0 }, {})           | p.n = v                      | p.n
                const o = Object.create({ n: 0 })           | Object.getPrototypeOf(o).n = v | o.n
                const o = {}                                | v && Object.freeze(o)        | Number(Object.isFrozen(o))
                const o = {}                                | v && Object.setPrototypeOf(o, null) | Number(!o.toString)
                const it = [0, 1].values()                  | v && it.next()               | it.next().value
                const g = (function* () { yield 0; yield 1 })() | v && g.next()            | g.next().value
                function f() {}                             | f.prototype.n = v            | new f().n ?? 0
                const put = function (v) { this.n = v }.bind({}), o = new WeakRef(put) | put.n = v | o.deref().n ?? 0
                let big = 0n                                | big = BigInt(v) << 70n       | Number(big > 0n)
                let zero = 0                                | zero = v ? -0 : 0            | Number(1 / zero < 0)
                0                                           | globalThis.hidden = v        | globalThis.hidden ?? 0
                0                                           | JSON.parse.hidden = v        | JSON.parse.hidden ?? 0
                0                                           | String.prototype.hidden = v  | ''.hidden ?? 0
                0                                           | Object.getPrototypeOf([].keys()).hidden = v | [].keys().hidden ?? 0
                """.lines().map(line -> Arguments.of((Object[]) line.split("\\s+\\|\\s", -1)));
    }

    private static final String TOGGLER = "*b(m) { yield m.store('x', 1); yield m.store('x', 0); }";

    @ParameterizedTest(name = "{1}")
    @MethodSource("hidingPlaces")
    void aValueIsNeverLost(String declare, String keep, String get) {
        String remember = "{ const v = yield m.load('x'); " + keep + "; } yield m.fence(); yield m.fence();";
        String cells = "protocol({ cells: { x: 0 }, actors: { " + TOGGLER + ", ";
        assertThat(Verdicts.of(cells + "*a(m) { " + declare + ";" + remember + "assert(!(" + get + ")) } } })"))
                .as("declared in an actor")
                .isEqualTo("assertion");
        assertThat(Verdicts.of(declare + ";" + cells + "*a(m) {" + remember + "} }, finally: () => !(" + get + ") })"))
                .as("left for finally")
                .isEqualTo("assertion");
        String kernels = declare + "; set({ runtime: 'host', workers: 2 });"
                + "task('A', { kernel() { assert(!(" + get + ")) } });"
                + "task('B', { kernel() { const v = 1; " + keep + " }, after: %s });";
        assertThat(Verdicts.of(kernels.formatted("[]"))).as("between kernels").isEqualTo("assertion");
        assertThat(Verdicts.of(kernels.formatted("'A'"), "sweep({ runs: 3 })"))
                .as("each run starts clean")
                .isEqualTo("ok");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            assert([yield m.load('x'), yield m.fence(), yield m.fence()][0] === 0)
            assert(`${yield m.load('x')}${yield m.fence()}${yield m.fence()}`[0] === '0')
            assert(({ n: yield m.load('x'), a: yield m.fence(), b: yield m.fence() }).n === 0)
            assert(Math.max(yield m.load('x'), (yield m.fence(), yield m.fence(), 0)) === 0)
            switch (yield m.load('x')) { case (yield m.fence(), yield m.fence(), 1): assert(false) }
            for (const n of [0, yield m.load('x')]) { yield m.fence(); yield m.fence(); assert(n === 0) }
            for (const n in { 0: 0, [yield m.load('x')]: 0 }) { yield m.fence(); yield m.fence(); assert(n === '0') }
            try { throw yield m.load('x') } catch (n) { yield m.fence(); yield m.fence(); assert(n === 0) }
            assert(!(yield* (function* () { try { return yield m.load('x') } finally { yield m.fence(); yield m.fence() } })()))
            const [n, o = yield m.fence(), p = yield m.fence()] = [yield m.load('x')]; assert(n === 0)
            let n; for (let i = 0; i < 2; i++) { if (i) assert(n === 0); n = yield m.load('x'); yield m.fence(); yield m.fence() }
            const n = yield m.load('x'); yield m.fence(); yield m.fence(); assert(eval('n') === 0)
            const n = yield m.load('x'), get = () => n; yield m.fence(); yield m.fence(); assert(get() === 0)
            let n = yield m.load('x'); for (let i = 0; i < 2; i++) { if (i) assert(n === 0); yield m.fence(); yield m.fence() }
            var n; for (let i = 0; i < 2; i++) { { assert(!n) } { n = yield m.load('x') } yield m.fence(); yield m.fence() }
            let n = yield m.load('x'); try { yield m.fence(); yield m.fence(); return } finally { assert(n++ === 0) }
            const n = yield m.load('x'); yield m.fence(); yield m.fence(); class C { static k = n } assert(C.k === 0)
            const n = yield m.load('x'); assert((yield m.fence(), yield m.fence(), n) === 0)
            const n = yield m.load('x'); yield* (function* (k, f = () => k) { yield m.fence(); yield m.fence(); assert(!f()) })(n)
            const n = yield m.load('x'); with ({}) { yield m.fence(); yield m.fence(); assert(n === 0) }
            this.n = yield m.load('x'); yield m.fence(); yield m.fence(); assert(this.n === 0)
            const n = yield m.load('x'); yield m.fence(); yield m.until('x', () => (assert(n === 0), true))
            """)
    void aValueInTheMiddleOfAStatementIsNeverLost(String code) {
        assertThat(Verdicts.of("protocol({ cells: { x: 0 }, actors: { " + TOGGLER + ", *a(m) { " + code + " } } })"))
                .isEqualTo("assertion");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            flag = 1; yield m.store('x', 1)                | yield m.until('x', (v) => v); assert(flag)
            yield m.store('x', 1); flag = 1                | yield m.fence(); if (flag) yield m.store('x', 2)
            yield m.store('x', 1); flag = 1                | const early = !flag; yield m.fence(); assert(early)
            yield m.fence(); flag = 1; yield m.add('x', 1) | yield m.until('x', () => flag)
            """)
    void anActorThatTakesItsLeadFromAnotherIsRefused(String a, String b) {
        assertThat(Verdicts.of("let flag = 0; protocol({ cells: { x: 0 }, actors: { *a(m) { " + a + " }, *b(m) { " + b
                        + " } } })"))
                .contains("refused: ", "what b does depends on flag");
    }

    /** Two actors take tickets, and each says which it got in that way. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            const got = {}    | ''                            | got[i] = t          | got[0] + got[1]
            let got           | if (i === 0) got = []         | got.push(t)         | got[0] + got[1]
            const got = []    | const mine = got[i] = []      | mine.push(t)        | got[0][0] + got[1][0]
            const got = []    | const mine = {}; yield m.fence(); got[i] = mine | mine.t = t | got[0].t + got[1].t
            let sum           | sum = 0                       | sum += t            | sum
            let last          | ''                            | last = t            | Number(last > 0)
            const got = new Map() | got.clear()               | got.set(t, i)       | got.size - 1
            """)
    void resultsLeftInOuterVariablesAreStillProved(String declare, String begin, String keep, String sum) {
        String script = declare + "; const take = (i) => function* (m) { " + begin + "; const t = %s; " + keep + " };"
                + "protocol({ cells: { n: 0 }, actors: { a: take(0), b: take(1) }, finally: () => " + sum + " === 1 })";
        assertThat(Verdicts.of(script.formatted("yield m.add('n', 1)"))).isEqualTo("proved");
        assertThat(Verdicts.of(script.formatted("yield m.load('n'); yield m.store('n', t + 1)")))
                .isEqualTo("assertion");
    }

    @Test
    void anAlwaysMayRemember() {
        String script = "let last = 0; protocol({ cells: { x: 0 }, actors: { %s },"
                + " always(c) { const grows = c.x >= last; last = c.x; return grows; } })";
        assertThat(Verdicts.of(script.formatted("*a(m) { yield m.add('x', 1) }, *b(m) { yield m.add('x', 2) }")))
                .isEqualTo("proved");
        assertThat(Verdicts.of(script.formatted("*a(m) { yield m.store('x', 1) }, *b(m) { yield m.store('x', 2) }")))
                .isEqualTo("assertion");
    }

    @Test
    void theScriptSeesWhatItsRunLeftAndTheNextRunSeesOnlyWhatTheScriptChanged() {
        assertThat(Verdicts.evaluate("""
                        let step = 1, total = 0;
                        const log = [];
                        task("A", { kernel() { total += step; log.push(total); } });
                        dispatch(); print(total, log);
                        step = 5;
                        dispatch(); print(total, log);
                        sweep({ runs: 2 }); print(total, log);
                        total = 100;
                        dispatch(); print(total, log);""")).isEqualTo("1 [1]\n5 [5]\n0 []\n105 [105]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            (c) => { assert (c.x === 1) }                             | proved
            (c) => { if (false) throw new Error("never") }            | proved
            (c) => check(c)                                           | proved
            (c) => { checks.all(c) }                                  | proved
            (c) => { for (const each of [check]) each(c) }            | proved
            (c) => { list.forEach((each) => each(c)) }                | proved
            (c) => { const must = assert; must(c.x) }                 | proved
            (c) => { new Checker().check(c) }                         | proved
            (c) => c.x                                                | proved
            (c) => { print(); c.x === 2 }                             | returns nothing, and has no assert
            (c) => { /* assert(c.x) */ "throw" }                      | returns nothing, and has no assert
            (c) => { checks.quiet(c) }                                | returns nothing, and has no assert
            (c) => { function unused() { assert(c.x === 2) } }        | returns nothing, and has no assert
            (c) => { try { assert(c.x === 2) } catch {} }             | returns nothing, and has no assert
            (c) => { const assert = () => {}; assert(c.x === 2) }     | returns nothing, and has no assert
            (c) => { check(c); if (c.y) return true }                 | nothing for some values and true for others
            (c) => "false"                                            | returns "false", not true or false
            (c) => [c.x === 2]                                        | returns an array, not true or false
            async (c) => false                                        | returns an object, not true or false
            (c) => { later(c); return true }                          | calls the generator later but never runs it
            (c) => { (async () => {})(); return true }                | makes a promise
            (c) => Date.now() > 0                                     | is not deterministic: it calls Date
            """)
    void aConditionAnswersOrCanFail(String condition, String verdict) {
        assertThat(Verdicts.of("""
                        function check(c) { assert(c.x === 1); }
                        function* later(c) { assert(c.x === 2); }
                        class Checker { check(c) { this.deeply(c); } deeply(c) { check(c); } }
                        const checks = { all: check, quiet() {} }, list = [check];
                        protocol({ cells: { x: 1, y: 0 }, actors: { *a(m) { yield m.store("y", yield m.choose(2)); } },
                                   finally:""" + condition + "})")).contains(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            put(m)                                                  | a calls the generator put but never runs it
            const later = put(m); yield m.fence()                   | a calls the generator put but never runs it
            while (!(yield m.load("x"))) put(m)                     | a calls the generator put but never runs it
            [1].forEach(function* () { yield m.store("x", 1) })     | a calls a generator but never runs it
            return put(m)                                           | a calls the generator put but never runs it
            put(m).next()                                           | a calls m.store without yielding it
            yield m.until("x", () => m.load("x"))                   | a calls m.load without yielding it
            yield m.until("x", async () => false)                   | a waits on a test that returns an object
            yield m.lock("x", 1)                                    | a gives m.lock 1, which is an argument too many
            yield m.store("x", 1, "relaxed", 2)                     | a gives m.store 2, which is an argument too many
            yield m.store("x", 1, "acquire")                        | a gives m.store "acquire" for its order
            yield m.cas("x", 0, 1, "acq_rel", "release")            | "release" for its order on failure
            yield m.choose(0)                                       | a gives m.choose 0
            const later = put(m); yield m.fence(); yield* later     | proved
            for (const operation of put(m)) yield operation         | proved
            """)
    void nothingIsDropped(String code, String verdict) {
        assertThat(Verdicts.of("function* put(m) { yield m.store('x', 1); }"
                        + "protocol({ cells: { x: 0 }, actors: { *a(m) { " + code + " } } })"))
                .contains(verdict);
    }

    @Test
    void aModulesVariablesAndAssertsAreFollowed(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("log.mjs"), """
                let last = 0;
                export const note = (v) => { last = v; };
                export function check() { assert(last === 0); }""");
        Path main = Files.writeString(folder.resolve("main.mjs"), """
                import { note } from "./log.mjs";
                import * as log from "./log.mjs";
                protocol({ cells: { x: 0 }, actors: { *a(m) { note(yield m.load("x")); }, %s },
                           finally() { log.check(); } });""".formatted(TOGGLER));
        assertThat(Shell.run("explore", main.toString()).out()).contains("finally fails the assertion at log.mjs:3");
    }

    @Test
    void aLargeSeedSurvivesAndARoundedOneIsRefused() {
        assertThat(Verdicts.evaluate("""
                        protocol({ actors: { *a(m) { assert((yield m.choose(50)) !== 7); } } });
                        const seed = sweep({ seed: 2n ** 62n + 1n, runs: 2000 }).firstFailingSeed;
                        print(dispatch({ seed }).status, dispatch({ seed: BigInt(seed) }).seed === seed);
                        try { dispatch({ seed: Number(seed) }); } catch (e) { print(e.message); }""")).startsWith("fault true\na seed from 2^53 on is rounded");
    }

    @Test
    void noSampleIsGivenAFalseAllClear() throws IOException {
        Path samples = Path.of(System.getProperty("dagsh.samples", ""));
        assumeTrue(Files.isDirectory(samples.resolve("false-all-clears")));
        try (Stream<Path> wrong = Files.list(samples.resolve("false-all-clears"));
                Stream<Path> protocols = Files.list(samples.resolve("protocols"))) {
            List<Path> scripts = Stream.concat(
                            wrong, protocols.filter(file -> file.toString().contains("/hide-")))
                    .filter(file -> file.toString().endsWith(".js"))
                    .toList();
            assertThat(scripts)
                    .isNotEmpty()
                    .allSatisfy(script -> assertThat(Verdicts.of("", "explore('" + script + "')"))
                            .containsPattern("assertion|lost-dependency|refused: .*(banana|returns nothing|setOne)"));
        }
    }
}
