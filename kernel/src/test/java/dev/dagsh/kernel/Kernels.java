package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.Guard;
import java.util.List;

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

    static KernelReport decide(String body) {
        return decide(body, Guard.EXACT);
    }

    static KernelReport decide(String body, Guard guard) {
        return verify(file(body, ""), guard).get(0);
    }

    static List<KernelReport> verify(String file, Guard guard) {
        return new KernelFile("k.py", file).split(new SplitOptions(null, guard, List.of(), null, true));
    }
}
