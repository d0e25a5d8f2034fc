import dataclasses

import quadrants as qd


@dataclasses.dataclass
class Pond:
    knobs: qd.types.NDArray[qd.f32, 1]
    height: qd.types.NDArray[qd.f32, 1]
    slope: qd.types.NDArray[qd.f32, 1]


@qd.func
def measure(pond: Pond):
    for c in range(1, pond.height.shape[0] - 1):
        sides = qd.Vector([0.0, 0.0])
        for side in range(2):
            sides[side] += pond.height[c + 2 * side - 1]
        pond.slope[c] = sides[1] - sides[0]


@qd.func
def drain(pond: Pond, rate):
    for c in pond.height:
        pond.height[c] -= rate * pond.slope[c]
