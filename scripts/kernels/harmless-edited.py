"""harmless.py after an edit to its last loop, which lowers the ceiling."""

import quadrants as qd

CELLS = 16


@qd.kernel(graph=True)
def diffuse(
    knobs: qd.types.ndarray(dtype=qd.f32, ndim=1),
    heat: qd.types.ndarray(dtype=qd.f32, ndim=1),
    flux: qd.types.ndarray(dtype=qd.f32, ndim=1),
    sweeps: qd.types.ndarray(dtype=qd.i32, ndim=0),
):
    while qd.graph.do_while(sweeps):
        rate = knobs[0]
        for c in range(1, CELLS - 1):
            inflow = qd.Vector([0.0, 0.0])
            for side in range(2):
                inflow[side] += heat[c - 1 + 2 * side] - heat[c]
            flux[c] = inflow.sum()
        for c in range(1, CELLS - 1):
            heat[c] += rate * flux[c]
        for c in range(CELLS):
            heat[c] = qd.min(heat[c], 80.0)
        sweeps[None] -= 1
