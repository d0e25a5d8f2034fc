"""A kernel that must stay whole: it reads all of body[0], then changes one component of it."""

import quadrants as qd

BODIES = 4


@qd.kernel
def sink(
    body: qd.types.ndarray(dtype=qd.math.vec2, ndim=1),
    reach: qd.types.ndarray(dtype=qd.f32, ndim=1),
):
    start = body[0]
    for b in range(BODIES):
        body[b].y -= 2.0
    for b in range(BODIES):
        reach[b] = (body[b] - start).norm()
