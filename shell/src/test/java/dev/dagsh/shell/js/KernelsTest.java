package dev.dagsh.shell.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class KernelsTest {
    @Test
    void aKernelSeesItsSlicesInRowMajorOrder() {
        assertThat(Shell.js("""
                        tensor("X", { shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]] });
                        tensor("Y", { shape: [3, 4], data: -1 });
                        task("T", { args: [{ in: "X.T" }, { out: "Y[:, ::2]" }],
                                    kernel: ({ args: [x, y] }) => { assert(String(x.shape) === "3,2"); y.set(x); } });
                        dispatch();
                        print(format(read("Y")));
                        print(read("Y[1]").join(), read("X.T[2]").join());""").ok()).isEqualTo("1 -1 4 -1\n2 -1 5 -1\n3 -1 6 -1\n2,-1,5,-1 3,6\n");
    }

    @Test
    void valuesAreWhatTheirDtypeCanHold() {
        assertThat(Shell.js("""
                        tensor("I", { shape: 2, dtype: "i8", data: [200, -1.9] });
                        tensor("H", { shape: 3, dtype: "f16" });
                        task("T", { out: "H", kernel: ({ args }) => args[0].set([2049, 1e5, NaN]) });
                        dispatch();
                        print(read("I"), read("H"));""").ok()).isEqualTo("[-56, -1] [2048, Infinity, NaN]\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hbg", "tmr", "host"})
    void eachBlockRunsOnceWhateverItRunsOn(String runtime) {
        assertThat(Shell.js("set({ runtime: '" + runtime + "', clusters: 2 });" + """
                                tensor("N", { shape: 5 });
                                let calls = 0;
                                const kernel = ({ args, block }) => { args[0][block] += block + 1; calls++; };
                                for (const options of [{}, { on: "mix" }, { on: "dummy" }, { worker: [0, 1] }, { deferred: true }]) {
                                  task(`T${Object.values(options)}`.replace(",", ""), { inout: "N", blocks: 5, kernel, ...options });
                                }
                                for (let seed = 0; seed < 3; seed++) print(dispatch({ seed }).status, read("N").join(), calls);""")
                        .ok())
                .isEqualTo("ok 5,10,15,20,25 25\nok 5,10,15,20,25 25\nok 5,10,15,20,25 25\n");
    }

    @Test
    void theSearchTellsStatesApartByTheirValues() {
        assertThat(Shell.js("""
                        set({ runtime: "host", workers: 2, hazards: "ignore" });
                        tensor("N", { shape: 1 });
                        const kernel = ({ args }) => { args[0][0]++; };
                        task("A", { noDep: "N", kernel });
                        task("B", { noDep: "N", kernel });
                        task("C", { noDep: "N", after: ["A", "B"], kernel: ({ args }) => assert(args[0][0] === 2, "lost") });
                        const { kind, message } = explore().fault;
                        print(kind, message, read("N"));
                        edit("B", { after: "A" });
                        print(explore().status);""").ok())
                .isEqualTo("assertion The kernel of C fails the assertion at -e:6: lost [1]\nproved\n");
    }

    @Test
    void aLostEdgeShowsAsAWrongNumberAndReadSaysHow() {
        Shell.Finished finished = Shell.run("run", "scripts/examples/wrong-number.js");
        assertThat(finished.ok()).contains("Y = 20 20 20 20", "Y = 10 10 10 10");
        assertThat(finished.err()).contains("the run stopped at lost-dependency; read carries it on to its end");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tensor("Y", { shape: 3, data: [1, 2] })                                 | Y has 3 elements, but its data has 2
            tensor("Y", { shape: 2, data: [1, "2"] })                               | its element 1 is a string
            tensor("Y", { shape: [1024, 1025], data: 0 })                           | past the limit of 1048576
            task("T", { in: "X", alloc: "Y:1024x1024", kernel() {} })               | have 1048580 elements together
            task("T", { alloc: "Y:1024x512", blocks: 513, kernel() {} })            | past the limit of 268435456
            task("T", { kernel: "add" })                                            | kernel must be a function
            task("T", { in: "X", kernel: ({ args }) => args[0].fill(1) })           | writes to args[0], but X is tagged in
            task("T", { out: "X", kernel: ({ args }) => { args[0] = [1]; } })       | the kernel of T replaces args[0]
            task("T", { kernel: async () => {} })                                   | must be a plain function
            task("T", { kernel: () => read("X") })                                  | the kernel of T cannot call read
            task("T", { kernel: () => null.x })                                     | TypeError
            read("X")                                                               | there is no run to look into
            task("T"); dispatch(); read("XX")                                       | unknown tensor 'XX'
            """)
    void aMistakeThrows(String code, String message) {
        Shell.Finished finished = Shell.js("tensor('X', { shape: 4 }); " + code + "; dispatch()");
        assertThat(finished.status()).isEqualTo(3);
        assertThat(finished.err()).contains(message);
    }
}
