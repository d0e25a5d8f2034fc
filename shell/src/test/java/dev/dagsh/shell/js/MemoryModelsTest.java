package dev.dagsh.shell.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Litmus tests. Each names every outcome that a memory model allows, so one too many fails as one too few does. */
final class MemoryModelsTest {
    private static final Shell.Prompt PROMPT = new Shell.Prompt();

    /** A thread is words such as {@code x=1} (a store), {@code x} (a load) and {@code fence}. */
    @BeforeAll
    static void defineLitmus() {
        assertThat(PROMPT.evaluate("""
                        function outcomes(memoryModel, program, run) {
                          const seen = new Set();
                          const loaded = [];
                          const actors = program.split(" / ").map((thread, t) => function* (m) {
                            loaded[t] = "";
                            for (const word of thread.split(" ")) {
                              const [cell, value] = word.split("=");
                              if (word === "fence") yield m.fence();
                              else if (word === "atomic") yield m.add("z", 0);
                              else if (value) yield m.store(cell, Number(value));
                              else { const read = yield m.load(cell); loaded[t] += read; }
                            }
                          });
                          const record = (cells) => seen.add(loaded.join("") || `${cells.x}${cells.y}`).size;
                          protocol({ memoryModel, cells: { x: 0, y: 0, z: 0 }, actors: { ...actors },
                                     finally: record });
                          run();
                          return [...seen].sort().join(" ");
                        }
                        """)).isEmpty();
    }

    @ParameterizedTest(name = "{0} under {1}")
    @CsvSource(delimiter = '|', textBlock = """
            store buffering   | sc         | x=1 y / y=1 x                 | 01 10 11
            store buffering   | tso pso    | x=1 y / y=1 x                 | 00 01 10 11
            fenced            | sc tso pso | x=1 fence y / y=1 fence x     | 01 10 11
            fenced by atomics | tso pso    | x=1 atomic y / y=1 atomic x   | 01 10 11
            fenced on one side| tso pso    | x=1 fence y / y=1 x           | 00 01 10 11
            message passing   | sc tso     | x=1 y=1 / y x                 | 00 01 11
            message passing   | pso        | x=1 y=1 / y x                 | 00 01 10 11
            fenced message    | pso        | x=1 fence y=1 / y x           | 00 01 11
            store forwarding  | sc         | x=1 x y / y=1 y x             | 1011 1110 1111
            store forwarding  | tso pso    | x=1 x y / y=1 y x             | 1010 1011 1110 1111
            newest forwarded  | tso pso    | x=1 y=1 x=2 x                 | 2
            coherence         | sc tso pso | x=1 x=2 / x x                 | 00 01 02 11 12 22
            load buffering    | sc tso pso | x y=1 / y x=1                 | 00 01 10
            two plus two      | sc tso     | x=1 y=2 / y=1 x=2             | 12 21 22
            two plus two      | pso        | x=1 y=2 / y=1 x=2             | 11 12 21 22
            """)
    void theSearchMeetsEveryAllowedOutcomeAndNoOther(String name, String models, String program, String allowed) {
        for (String model : models.split(" ", -1)) {
            assertThat(outcomes(model, program, "assert(explore().status === 'proved')"))
                    .as("%s under %s", name, model)
                    .isEqualTo(allowed);
        }
    }

    @Test
    void strategiesScheduleTheFlushesToo() {
        assertThat(outcomes("pso", "x=1 y=1 / y x", "sweep({ runs: 200 })")).isEqualTo("00 01 10 11");
        assertThat(outcomes("tso", "x=1 y=1 / y x", "sweep({ runs: 200 })")).isEqualTo("00 01 11");
    }

    @Test
    void aFullBufferPushesItsOldestStoreOut() {
        PROMPT.evaluate("""
                protocol({ memoryModel: "tso", cells: { x: 0 },
                           actors: { *a(m) { for (let i = 1; i <= 66; i++) yield m.store("x", i); } } })""");
        PROMPT.type("step a 66");
        assertThat(PROMPT.type("print x")).isEqualTo("x = 2\n");
    }

    private static String outcomes(String model, String program, String run) {
        return PROMPT.evaluate("print(outcomes('" + model + "', '" + program + "', () => " + run + "))")
                .strip();
    }
}
