import dataclasses

import quadrants as qd

import sim

Either = qd.types.ndarray() if sim.use_ndarray else qd.template


@dataclasses.dataclass(frozen=True)
class Limits:
    eps: qd.Tensor
    curve: qd.types.ndarray(qd.f32, 1, boundary="clamp")


@dataclasses.dataclass
class Motion:
    pos: qd.Tensor
    vel: qd.Tensor


@dataclasses.dataclass
class State(Motion):
    force: qd.Tensor
    grad: qd.Tensor
    limits: "Limits"
    rounds: qd.types.NDArray[qd.i32, 0]


@dataclasses.dataclass
class Legacy:
    pos: Either
    eps: Either
