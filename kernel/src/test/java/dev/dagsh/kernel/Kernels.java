package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes small kernels over one set of parameters, and decides them. */
public final class Kernels {
    /** The body starts on the line after this one. */
    static final int HEADER_LINES = 9;

    private static final String HEADER = """
            import quadrants as qd
            f = qd.Vector.field(3, qd.f32, shape=8)
            g = qd.field(qd.f32, shape=8)
            @qd.kernel
            def k(a: qd.types.ndarray(qd.f32, 1), b: qd.types.ndarray(qd.f32, 2), out: qd.types.ndarray(qd.f32, 1),
                  v: qd.types.ndarray(qd.math.vec3, 1), m: qd.types.NDArray[qd.types.matrix(2, 2, qd.f32), 1],
                  c: qd.types.ndarray(qd.f32, 1, boundary="clamp"), u: qd.Tensor, flag: qd.types.ndarray(qd.i32, 0),
                  n: qd.i32, p: int, x: qd.f32, self: qd.template(),
            ):
            """;

    private Kernels() {}

    /** A file of one kernel with this body, followed by other code. */
    public static String file(String body, String after) {
        return HEADER + body.indent(4) + after;
    }

    static Outcome decide(String body) {
        return decide(body, Guard.EXACT);
    }

    static Outcome decide(String body, Guard guard) {
        return verify(file(body, ""), guard).get(0);
    }

    static List<Outcome> verify(String file, Guard guard) {
        return reports(file, guard).stream().map(KernelReport::foremost).toList();
    }

    static List<KernelReport> reports(String file, Guard guard) {
        return project("k.py", file).split(new SplitOptions(null, guard, List.of(), Map.of(), null, true, false));
    }

    /** Such as {@code split 2}, {@code shared-local 3} or {@code depends 3}. */
    static String summary(KernelReport report) {
        return report.depends() ? "depends " + report.foremost().constructs() : summary(report.foremost());
    }

    static String summary(Outcome outcome) {
        return (outcome.splits() ? "split" : Spelling.of(outcome.reason())) + " " + outcome.constructs();
    }

    static Project project(String name, String text) {
        return new Project(List.of(), Kernels::read).add(name, text);
    }

    public static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot read it", e);
        }
    }
}
