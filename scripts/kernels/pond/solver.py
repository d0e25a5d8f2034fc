import quadrants as qd

from .stages import Pond, drain, measure


@qd.kernel
def flow(pond: Pond):
    rate = pond.knobs[0]
    measure(pond)
    drain(pond, rate)


@qd.kernel
def settle(pond: Pond, cfg: qd.template()):
    level = pond.height[0]
    pond.slope.fill(0)
    if qd.static(cfg.leaky):
        drain(pond, 0.5)
    pond.height.fill(level)
