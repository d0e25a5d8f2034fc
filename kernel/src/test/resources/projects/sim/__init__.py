"""A small physics engine, laid out as large users of Quadrants are. Each kernel's comment is its model-labelled answer."""
import os

import quadrants as qd

from .constants import *

EPS: float | None = None
use_ndarray = None


def init(precision="32"):
    global qd_float, qd_int, qd_vec3, EPS, use_ndarray
    if precision == "32":
        qd_float = qd.f32
    else:
        qd_float = qd.f64
    qd_int = qd.i32
    qd_vec3 = qd.types.vector(3, qd_float)
    EPS = 1e-9
    use_ndarray = os.environ.get("SIM_NDARRAY", "1") == "1"


from .engine import particles, rigid
