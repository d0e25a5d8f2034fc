package dev.dagsh.benchmarks.commands;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code split} of a package of 300 files and 100,000 lines, in which every file has kernels and imports. */
public final class SplitProject implements Pair {
    private static final int STAGES = 13;
    private static final int KERNELS = 3;

    private static final String STATE = """
            import dataclasses
            import quadrants as qd

            @dataclasses.dataclass
            class State:
                eps: qd.types.NDArray[qd.f32, 0]
                pos: qd.types.NDArray[qd.math.vec3, 2]
                vel: qd.types.NDArray[qd.math.vec3, 2]
            """;

    private static final String HEAD = """
            import quadrants as qd
            import engine.part%d as other
            from . import State

            """;

    /** With # for its number. Each stage is a loop, the function that it calls, and some code for the host. */
    private static final String STAGE = """
            def describe#(bodies, *, limit=#):
                heavy = {body.name: body.mass for body in bodies[:limit] if body.mass > 1.5}
                if not heavy:
                    raise ValueError(f"none of {len(bodies)} bodies is heavy")
                return sorted(heavy.items(), key=lambda item: -item[1])

            @qd.func
            def push#(state: State, i, b, eps, cfg: qd.template()):
                force = qd.Vector.zero(qd.f32, 3)
                for axis in qd.static(range(3)):
                    force[axis] += state.pos[i + 1, b][axis] - state.pos[i, b][axis]
                if qd.static(cfg.damped):
                    force -= 0.# * state.vel[i, b]
                length = force.norm()
                return force / length if length > eps else force

            @qd.func
            def stage#(state: State, eps, cfg: qd.template()):
                n, batches = state.pos.shape[0], state.pos.shape[1]
                qd.loop_config(serialize=cfg.level < 2)
                for i, b in qd.ndrange(1, batches) if qd.static(cfg.sleeping) else qd.ndrange(n, batches):
                    if i > 0 and i < n - 1:
                        state.vel[i, b] += other.push#(state, i, b, eps, cfg)
                        state.pos[i, b] += 0.01 * state.vel[i, b]

            """;

    private static final String PLAIN_KERNEL = """
            @qd.kernel
            def relax#(state: State, eps: qd.f32, cfg: qd.template()):
                stage#(state, eps, cfg)
                other.stage1#(state, eps, cfg)

            """;

    /** It copies a load past its loops, so all that they call must be inlined; and it has four cases. */
    private static final String KERNEL = """
            @qd.kernel
            def step#(state: State, cfg: qd.template()):
                eps = state.eps[None]
                stage#(state, eps, cfg)
                if qd.static(cfg.implicit):
                    other.stage1#(state, eps, cfg)
                if qd.static(cfg.solver == 2):
                    stage9(state, eps, cfg)
                other.stage#(state, eps, cfg)

            """;

    @Override
    public String name() {
        return "split-project";
    }

    @Override
    public String title() {
        return "deciding every kernel of a project, whole process";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        report.table("Project", "Kernels", "Time");
        measure(
                "one kernel in three copies a load",
                numbered(PLAIN_KERNEL, KERNELS - 1) + numbered(KERNEL, 1),
                bench,
                report);
        measure("every kernel does", numbered(KERNEL, KERNELS), bench, report);
    }

    private static void measure(String mix, String kernels, Bench bench, Report report)
            throws IOException, InterruptedException {
        int files = bench.size(300, 5);
        Path folder = Files.createDirectories(bench.file("engine"));
        Files.writeString(folder.resolve("__init__.py"), STATE);
        long lines = 0;
        for (int i = 0; i < files; i++) {
            String text = HEAD.formatted((i + 1) % files) + numbered(STAGE, STAGES) + kernels;
            Files.writeString(folder.resolve("part" + i + ".py"), text);
            lines += text.lines().count();
        }
        Finished run = bench.medians(3, List.of(bench.dagsh("split", folder, "--json")))
                .get(0);
        long split = run.json().get("kernels").elements().stream()
                .filter(kernel -> kernel.get("decision").asString().equals("split"))
                .count();
        Pair.require(split == (long) files * KERNELS, "only " + split + " kernels split");
        report.row(
                run.time().atMost(5),
                Figure.count(files) + " files, " + Figure.count(lines) + " lines; " + mix,
                Figure.count(split));
    }

    private static String numbered(String text, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> text.replace("#", Integer.toString(i)))
                .collect(Collectors.joining());
    }
}
