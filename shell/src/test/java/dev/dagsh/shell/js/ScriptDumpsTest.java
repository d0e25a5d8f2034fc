package dev.dagsh.shell.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Dumps of runs that call JavaScript. */
final class ScriptDumpsTest {
    private static final String SAMPLES = "shell/src/test/resources/dev/dagsh/shell/js/";

    @TempDir
    Path folder;

    @Test
    void aDumpNeedsNoOtherFileAndItsScriptTouchesNothing() throws IOException {
        Path library = write("lib/ring.mjs", "export function* ring(m, value) {\n  yield m.store('x', value);\n}");
        Path far = write("far.mjs", "export const two = 2;");
        Path settings = write("app/value.txt", "40");
        Path main = write("app/main.js", """
                import { ring } from "../lib/ring.mjs";
                const { two } = await import("%s");
                print("hello"); console.error("hello"); console.table([1]);
                writeFile("log.txt", "written");
                task("A"); save("graph.dagsh");
                let refused = 0;
                try { task("A"); } catch { refused = 1; }
                const value = Number(readFile("value.txt")) + two + refused + dispatch().tasks.total + Number(args[0]);
                const define = (limit) =>
                  protocol({ cells: { x: 0 }, actors: { a: (m) => ring(m, value) }, always: (c) => c.x < limit });
                define(1000); sweep({ runs: 5 });
                define(later()); sweep({ runs: 5, dump: "../dump.json" });
                define(1000); writeFile("log.txt", "later"); exit(7);
                function later() { return 10; }""".formatted(far));
        assertThat(Shell.run("run", main.toString(), "100").status()).isEqualTo(7);
        for (Path file : new Path[] {library, far, settings, main, main.resolveSibling("log.txt")}) {
            Files.delete(file);
        }
        Files.delete(main.resolveSibling("graph.dagsh"));

        String dump = folder.resolve("dump.json").toString();
        Shell.Finished replayed = Shell.run("replay", dump);
        assertThat(replayed.err()).isEmpty();
        assertThat(replayed.out()).startsWith("fault: assertion at step 1").contains("Memory has x = 144.");
        assertThat(Shell.run("trace", dump).out()).contains("store x (ring.mjs:2)");
        assertThat(folder.resolve("app")).isEmptyDirectory();
    }

    @Test
    void allThatAScriptSawIsRestored() throws IOException {
        Path main = write("main.js", """
                tensor("Z", { shape: [2], dtype: "f16", data: [-0, -1e-400] });
                task("first");
                const before = Math.random();
                const saw = [format(edges()), format(sweep({ runs: 3 })), before, Math.random(), Date.now(), +new Date(),
                  performance.now(), cwd, dump({ seed: 0 }).script];
                task("second", { in: "Z", kernel: ({ args: [z] }) => assert(false, `${saw} ${1 / z[0]} ${1 / z[1]}`) });""");
        String dump = folder.resolve("dump.json").toString();

        Shell.Finished first = Shell.run("dispatch", main.toString(), "--seed", "3", "--dump", dump, "--json");

        assertThat(first.out()).contains("no edges", "3 runs", "-Infinity -Infinity");
        assertThat(Shell.run("replay", dump, "--json").out()).isEqualTo(first.out());
    }

    @Test
    void anErrorInADumpsScriptNamesItsFiles() throws IOException {
        write("far.mjs", "export function fail() { throw new Error('no'); }");
        Path main = write("app/my scene.mjs", """
                import { fail } from "../far.mjs";
                task("A", { kernel() { assert(false); } });""");
        Path dump = folder.resolve("dump.json");
        Shell.run("dispatch", main.toString(), "--dump", dump.toString());
        Files.writeString(dump, Files.readString(dump).replace("assert(false)", "fail()"));

        assertThat(Shell.run("replay", dump.toString()).err())
                .contains("(../far.mjs:1:", "(my scene.mjs:2:")
                .doesNotContain("/dump/");
    }

    @Test
    void whatWasTypedAtThePromptIsKeptToo() {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.evaluate("const limit = 1");
        prompt.evaluate("misspelt(");
        prompt.evaluate("task(',')");
        prompt.evaluate("protocol({ cells: { x: 0 }, actors: { *a(m) { assert((yield m.load('x')) === limit); } } })");
        prompt.type("dispatch --dump " + folder.resolve("dump.json"));
        assertThat(Shell.run("replay", folder.resolve("dump.json").toString()).out())
                .contains("a fails the assertion at prompt:1");
    }

    @Test
    void aScriptsDumpsDoNotHoldOneAnother() {
        String sizes = Shell.js("""
                        for (let i = 0; i < 12; i++) {
                          protocol({ actors: { *a() { assert(false); } } });
                          dispatch();
                          if (JSON.stringify(dump()).length > 50_000) throw new Error(`dump ${i} is too large`);
                        }
                        print(dump().script.answers.length);""").ok();
        assertThat(sizes).isEqualTo("24\n");
    }

    @Test
    void aDumpOfAProtocolFromTheFirstReleaseReplays() {
        Shell.Finished replayed = Shell.run("replay", SAMPLES + "protocol-dump-1.json");
        assertThat(replayed.status()).as(replayed.err()).isEqualTo(1);
        assertThat(replayed.out()).contains("the core was rung before its payload arrived");
    }

    @Test
    void aDumpOfKernelsFromTheFirstReleaseKeepsThemWhenItShrinks() {
        String small = folder.resolve("small.json").toString();
        assertThat(Shell.run("read", SAMPLES + "kernel-dump-1.json", "Y").ok()).isEqualTo("0.5 Infinity\n");
        assertThat(Shell.run("shrink", SAMPLES + "kernel-dump-1.json", "--output", small)
                        .out())
                .contains("The kernel of check fails");
        assertThat(Shell.run("replay", small).out()).contains("The kernel of check fails");
    }

    @Test
    void aDamagedScriptIsRefusedButItsDumpCanBeRead() throws IOException {
        String sample = Files.readString(Path.of(SAMPLES + "protocol-dump-1.json"));
        String broken = write("a.json", sample.replace("function doorbell", "function bell"))
                .toString();
        assertThat(Shell.run("dump", broken).out()).contains("buffered stores");
        assertThat(Shell.run("replay", broken).refusal()).contains("did not make its protocol again: ReferenceError");
        String other =
                write("b.json", sample.replace("if (fenced) yield", "yield")).toString();
        assertThat(Shell.run("replay", other).refusal()).contains("steps differently");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
