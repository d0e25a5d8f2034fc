import quadrants as qd

import sim as gs
from sim.utils import arrays

from ..utils.geom import accumulate, pick, safe_normalize as unit
from plugins import tweak


@qd.func
def integrate(state: arrays.State, cfg: qd.template(), is_backward: qd.template()):
    BW = qd.static(is_backward)
    EPS = state.limits.eps[None]
    n, batches = state.pos.shape[0], state.pos.shape[1]
    qd.loop_config(serialize=cfg.level < gs.Integrator.IMPLICIT)
    for i0, b in qd.ndrange(1, batches) if qd.static(cfg.sleeping) else qd.ndrange(n, batches, axes=(1, 0)):
        for i1 in (
            (range(state.rounds[()]) if qd.static(not BW) else qd.static(range(cfg.most_awake)))
            if qd.static(cfg.sleeping)
            else range(1)
        ):
            I = [i0 + i1, b] if qd.static(cfg.batched) else i0
            state.vel[I] = unit(eps=EPS, v=qd.Vector([state.force[I][j] for j in range(3)], dt=gs.qd_float))
    for i, b in qd.ndrange(n, batches):
        if i not in (0, 1) and b > 0:
            state.pos[i, b] += pick(state.vel[i, b], EPS, cfg.moving)


@qd.kernel(fastcache=gs.use_ndarray)
def step(state: arrays.State, cfg: qd.template(), is_backward: qd.template()):  # split 4
    integrate(state=state, cfg=cfg, is_backward=is_backward)
    integrate(state, cfg, False)


@qd.kernel
def modes_exclude_each_other(state: arrays.State, cfg: qd.template()):  # split 3
    if qd.static(cfg.integrator == gs.Integrator.EULER):
        state.vel.fill(0)
    first = state.force[0]
    if qd.static(cfg.integrator == gs.Integrator.IMPLICIT):
        state.force.fill(0)
    state.grad.fill(0)
    if qd.static(cfg.integrator in (gs.Integrator.EULER,)):
        state.pos.fill(first)
    else:
        state.pos.fill(0)


@qd.kernel
def a_mode_may_matter(state: arrays.State, cfg: qd.template()):  # depends 3
    first = state.force[0]
    state.vel.fill(0)
    if qd.static(cfg.solver is gs.Solver.NEWTON and not cfg.sparse):
        state.force.fill(0)
    state.pos.fill(first)


@qd.kernel
def a_member_keeps_its_boundary(state: arrays.State):  # clobbered-load 2
    tail = state.limits.curve[500]
    state.limits.curve[900] = 1.0
    state.pos.fill(tail)


@qd.kernel
def the_gradient_of_an_ndarray_may_be_itself(state: arrays.State):  # clobbered-load 2
    first = state.pos[0]
    state.pos.grad[1] = 1.0
    state.vel.fill(first)


@qd.kernel
def an_annotation_may_hang_on_a_setting(state: arrays.Legacy):  # split 2
    eps = state.eps[None]
    state.pos.fill(0)
    for I in qd.grouped(state.pos):
        state.pos[I] += eps


@qd.kernel
def a_template_assigns_a_local(state: arrays.State) -> gs.qd_float:  # shared-local 2
    energy = 0.0
    for i in state.pos:
        accumulate(energy, state.pos[i], state.vel[i])
    return energy


@qd.kernel(graph=True)
def solve(state: arrays.State, cfg: qd.template()):  # split 3
    while qd.graph.do_while(state.rounds):
        EPS = state.limits.eps[None]
        BLOCK = qd.static(32 if cfg.small else 64)
        for t in range(state.pos.shape[0] * BLOCK):
            sums = qd.simt.block.SharedArray((BLOCK,), gs.qd_float)
            sums[t % BLOCK] = qd.simt.subgroup.reduce_add(state.force[t], cfg.log_width)
            qd.simt.block.sync()
            tile = qd.simt.Tile16x16.zeros(dtype=gs.qd_float)
            tile[:] = state.grad[t, 0:16, 0:16]
            tile.cholesky_(EPS)
            state.grad[t, 0:16, 0:16] = tile
        for t in range(state.pos.shape[0]):
            while unit(state.vel[t], EPS).x > EPS:
                state.vel[t] *= 0.5
        state.rounds[()] -= 1


@qd.kernel
def a_vector_is_selected_without_a_branch(state: arrays.State, up: gs.qd_int):  # split 2
    axis = gs.qd_vec3(0, 0, 1) if up else gs.qd_vec3(1, 0, 0)
    state.pos.fill(axis)
    state.vel.fill(axis)


@qd.kernel
def a_function_brings_its_conditional(state: arrays.State, up: gs.qd_int):  # shared-local 3
    state.pos.fill(0)
    if up > 0 and up < 5:
        state.vel[0] = 1.0


@qd.kernel
def a_missing_function_touches_what_it_is_given(state: arrays.State):  # split 2
    eps = state.limits.eps[None]
    for i in state.pos:
        tweak(state.pos, i)
    state.vel.fill(eps)


@qd.kernel
def and_all_that_is_in_that(state: arrays.State):  # unsupported 0
    eps = state.limits.eps[None]
    for i in state.pos:
        tweak(state.limits, i)
    state.vel.fill(eps)


@qd.kernel
def but_cannot_undo_a_clobber(state: arrays.State):  # clobbered-load 2
    first = state.pos[0]
    for i in state.pos:
        state.pos[i] = tweak(state, i)
    state.vel.fill(first)


@qd.kernel
def and_might_bring_loops(state: arrays.State):  # unsupported 0
    tweak(state.pos, 0)
    state.vel.fill(0)
