package dev.dagsh.benchmarks.commands;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code split} of a kernel of 2,000 loops. */
public final class SplitTime implements Pair {
    private static final String HEAD = """
            import quadrants as qd
            N = 8
            @qd.kernel
            def k(a: qd.types.ndarray(dtype=qd.f32, ndim=1), b: qd.types.ndarray(dtype=qd.f32, ndim=1), x: qd.f32):
                t = b[0] * x
            """;

    /** @param loop the text of each loop, with # for its number */
    private record Form(String name, String loop) {}

    private static final List<Form> FORMS = List.of(
            new Form("one local for all loops", """
                    for i in range(N):
                        a[i] += t * #
                    """),
            new Form("a local for each loop", """
                    t# = b[#]
                    for i in range(N):
                        a[i] += t#
                    """),
            new Form("a local that changes between loops", """
                    t = t * x
                    for i in range(N):
                        a[i] += t
                    """));

    @Override
    public String name() {
        return "split";
    }

    @Override
    public String title() {
        return "deciding a long kernel, whole process";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        int loops = bench.size(2_000, 20);
        report.table(Figure.count(loops) + " loops", "Decision", "Time");
        for (Form form : FORMS) {
            Path source = Files.writeString(bench.file("kernel.py"), HEAD + body(form, loops));
            Finished run = bench.medians(3, List.of(bench.dagsh("split", source, "--json")))
                    .get(0);
            JsonValue kernel = run.json().get("kernels").elements().get(0);
            String decision = kernel.get("decision").asString();
            Pair.require(kernel.get("constructs").asInt() >= loops, "split did not read the kernel: " + run.out());
            report.row(run.time().atMost(2), form.name, decision);
        }
    }

    private static String body(Form form, int loops) {
        return IntStream.range(0, loops)
                .mapToObj(i -> form.loop.replace("#", Integer.toString(i)).indent(4))
                .collect(Collectors.joining());
    }
}
