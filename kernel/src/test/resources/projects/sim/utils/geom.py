import quadrants as qd

import sim as gs


@qd.func
def safe_normalize(v, eps):
    length = v.norm()
    return v / length if length > eps else qd.Vector.zero(gs.qd_float, 3)


@qd.func
def accumulate(total: qd.template(), *terms):
    for term in qd.static(terms):
        total += term


@qd.func
def pick(first, second, use_first: qd.template()):
    if qd.static(use_first):
        return first
    return second


@qd.data_oriented
class Hasher:
    def __init__(self, slots):
        self.count = qd.field(gs.qd_int, shape=slots)

    @qd.func
    def rebuild(self, n, pos: qd.template()):
        self.count.fill(0)
        for i in range(n):
            qd.atomic_add(self.count[gs.qd_int(pos[i].x)], 1)

    @qd.func
    def for_neighbours(self, i, result: qd.template(), task: qd.template()):
        for j in range(self.count[i]):
            task(i, j, result)
