package dev.dagsh.shell.js;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import org.junit.jupiter.params.provider.ValueSource;

final class JavaScriptTest {
    @Test
    void ourOwnNamesAreReadInEverySpelling() {
        assertThat(Shell.js("""
                set("maxSteps", 9); set("EARLY_DISPATCH", "off"); set("runtime", "hostBuildGraph");
                set("defect", "missedWakeup");
                print(JSON.stringify([set("max-steps"), set("earlyDispatch"), set("defect")]));""").ok()).contains("9", "off", "missed-wakeup");
    }

    @Test
    void datesAndChanceWorkAsUsual() {
        assertThat(Shell.js("""
                class Day extends Date {}
                const drawn = Array.from({ length: 100 }, Math.random);
                cwd = "mine";
                print(new Date() instanceof Date, new Day(0) instanceof Day, +new Date(5), typeof Date(), cwd,
                  new Set(drawn).size, drawn.every((x) => x >= 0 && x < 1));""").ok()).isEqualTo("true true 5 string mine 100 true\n");
    }

    @TempDir
    Path folder;

    @Test
    void functionsBuildWhatCommandsBuild() {
        String commands = """
                set runtime host; set early-dispatch off; tensor K --shape 4x4 --manual-dep
                scope begin --manual; task A --out K[0] --in K[1] --out K[2] --worker 0,1 --sync-start; scope end
                next-run; task 7 --after A --blocks 2; show --json""";
        String code = """
                set({runtime: "host", earlyDispatch: false}); tensor("K", {shape: [4, 4], manualDep: true});
                const args = [{out: "K[0]"}, {in: "K[1]"}, {out: "K[2]"}];
                scope(() => task("A", {args, worker: [0, 1], syncStart: true, fails: false}), {manual: true});
                nextRun(); task(7, {after: "A", blocks: 2, on: undefined}); print(JSON.stringify(show()));""";
        assertThat(Shell.js(code).ok()).isEqualTo(Shell.commands(commands).ok().replace("1.0,", "1,"));
    }

    @Test
    void aResultIsAPlainObjectWithATextForm() {
        assertThat(Shell.js("task('A'); task('B', {after: ['A']}); const e = edges(); print(e); print(format(e))")
                        .ok())
                .isEqualTo("{ edges: [{ from: \"A\", to: \"B\", source: \"explicit\", tensor: null }] }\n"
                        + Shell.commands("task A; task B --after A; edges").ok());
    }

    @Test
    void aRefusalIsAnErrorThatChangesNothing() {
        assertThat(Shell.js("""
                        for (const options of [{blokcs: 2}, {blocks: 1.5}, {in: [{}]}, {args: "K"}]) {
                          try { task("A", options) } catch (e) { print(e instanceof Error, e.message) }
                        }
                        print(show().tasks.length)""").ok().lines())
                .containsExactly(
                        "true task has no option blokcs; did you mean blocks?",
                        "true --blocks must be a whole number, from 0 to 2147483647, not '1.5'",
                        "true in must be a string or a number, not an object",
                        "true args must be an array of objects, such as [{in: \"X\"}, {out: \"Y\"}]",
                        "0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"build();", "await 0; build();", "(async () => { await 0; build(); })();"})
    void anUncaughtErrorShowsTheScriptsOwnStack(String call) throws IOException {
        Path script = write("s.js", "function build() {\n  task('A', {in: 'K'});\n}\n" + call);
        Shell.Finished finished = Shell.run("run", script.toString());
        assertThat(finished.status()).isEqualTo(3);
        assertThat(finished.err())
                .startsWith("Error: unknown tensor 'K'")
                .contains("    at build (" + script + ":2:3)\n")
                .doesNotContain("java", "globals.js");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            let = = 1                        | SyntaxError: -e:1
            assert(1 > 2, 'no')              | AssertionError: no
            throw {code: 7}                  | Uncaught { code: 7 }
            throw 'words'                    | words
            (function f() { f() })()         | RangeError
            import './none.js'               | none.js
            await new Promise(() => {})      | never settles
            Promise.reject(new Error('lost'))| lost
            """)
    void whatAScriptThrowsEndsItWithStatus3(String code, String message) {
        Shell.Finished finished = Shell.js(code);
        assertThat(finished.status()).as(finished.err()).isEqualTo(3);
        assertThat(finished.err()).contains(message).doesNotContain("java.");
    }

    @Test
    void theStackRunsThroughImportsAndLoadedScripts() throws IOException {
        Path library = write("lib.js", "export function f() {\n  throw new Error('deep');\n}");
        Path inner = write("inner.js", "import { f } from './lib.js';\nf();");
        assertThat(Shell.js("load('" + inner + "')").err().lines())
                .containsExactly(
                        "Error: deep",
                        "    at f (" + library.toRealPath() + ":2:9)",
                        "    at " + inner + ":2:1",
                        "    at -e:1:1");
    }

    @Test
    void theConsoleFillsInMarksAndPrintsTables() {
        assertThat(Shell.js("console.log('%d%% of %s', 5, 'runs', [1]); console.table([{a: 10, b: 'x'}, {a: 2}])")
                        .ok())
                .isEqualTo("5% of runs [1]\n a  b\n10  x\n 2\n");
    }

    @Test
    void exitCannotBeCaught() {
        assertThat(Shell.js("print(1); try { exit(5) } catch { print(2) } finally { print(3) }"))
                .isEqualTo(new Shell.Finished(5, "1\n", ""));
        assertThat(Shell.js("await 0; exit(); print(1)")).isEqualTo(new Shell.Finished(0, "", ""));
    }

    @Test
    void modulesArgumentsAndFilesStartFromTheScript() throws IOException {
        write("lib.js", "export const greet = (name) => `hi ${name}`;");
        write("in.txt", "\ufeffé");
        Path script = write("main", """
                #!/usr/bin/env dagsh
                import { greet } from "./lib.js";
                writeFile("out.txt", await greet(readFile("in.txt")));
                console.log(args); console.error("aside");""");
        assertThat(Shell.run(script.toString(), "--help", "x y"))
                .isEqualTo(new Shell.Finished(0, "[\"--help\", \"x y\"]\n", "aside\n"));
        assertThat(folder.resolve("out.txt")).usingCharset(UTF_8).hasContent("hi é");
    }

    @Test
    void aScriptAsSourcePrintsAsideAndCanBeLoadedTwice() throws IOException {
        Path script = write("s.mjs", "const n = show().tasks.length; task(`t${n}`); print('built');");
        assertThat(Shell.run("edges", script.toString())).isEqualTo(new Shell.Finished(0, "no edges\n", "built\n"));
        assertThat(Shell.commands("load " + script + "; load " + script + "; show")
                        .ok())
                .contains("2 tasks");
    }

    @Test
    void thereIsNoWayToJava() {
        assertThat(Shell.js("""
                        const names = ["Java", "java", "Packages", "Polyglot", "Graal", "loadWithNewGlobal", "require"];
                        print(names.filter((name) => name in globalThis));""").ok()).isEqualTo("[]\n");
    }

    @Test
    void thePromptSharesTheWorkspaceAndKeepsVariables() {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type("task A");
        assertThat(prompt.evaluate("const n = await show().tasks.length")).isEqualTo("1\n");
        assertThat(prompt.evaluate("task('B', {after: 'A'})")).isEmpty();
        assertThat(prompt.evaluate("{n, m: new Map([[1, 2n]])}")).isEqualTo("{ n: 1, m: Map { 1 => 2n } }\n");
        assertThat(prompt.evaluate("await Promise.reject(new Error('late'))")).startsWith("Error: late");
        assertThat(prompt.type("edges")).contains("A     B");
    }

    @ParameterizedTest
    @ValueSource(strings = {"for (;;) {}", "for (;;) try { edges() } catch {}"})
    @Timeout(60)
    void anInterruptStopsAnEndlessScriptAndKeepsItsVariables(String loop) throws Exception {
        Shell.Prompt prompt = new Shell.Prompt();
        Path started = folder.resolve("started");
        CompletableFuture<String> printed = CompletableFuture.supplyAsync(
                () -> prompt.evaluate("var kept = 7; writeFile('" + started + "', '');" + loop));
        while (Files.notExists(started)) {
            Thread.sleep(5);
        }
        assertThat(prompt.interrupt()).isTrue();
        assertThat(printed.get()).isEqualTo("interrupted\n");
        assertThat(prompt.evaluate("kept")).isEqualTo("7\n");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
