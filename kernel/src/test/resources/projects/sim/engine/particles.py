import numpy as np
import quadrants as qd

import sim as gs
import sim.utils.geom as gu

from .base import Solver


@qd.dataclass
class Box:
    low: qd.f32
    high: qd.f32

    @qd.func
    def widen(self, by):
        self.high += by


@qd.data_oriented
class Particles(Solver):
    STAGES = 3

    def __init__(self, scene, n):
        super().__init__(scene)
        self._n = n
        self.hasher = gu.Hasher(64)
        self.materials = []
        self.boxes = Box.field(shape=4)

    def build(self):
        particle = qd.types.struct(x=gs.qd_vec3, v=gs.qd_vec3, mass=gs.qd_float, grad=gs.qd_float)
        self.ps = particle.field(shape=(2, self._n), needs_grad=True)
        self.heat = qd.field(gs.qd_float, shape=self._n, needs_grad=True)
        self.warmth = self.heat

    @property
    def n(self):
        return self._n

    def stencil(self):
        return qd.ndrange(3, 3)

    @qd.func
    def reset(self):
        super().reset()
        self.heat.fill(0)

    @qd.func
    def add_density(self, i, j, result: qd.template()):
        result += self.ps[0, j].mass

    @qd.kernel
    def members_are_apart(self, f: qd.i32):  # split 2
        origin = self.ps[f, 0].x
        for i in range(self.n):
            self.ps[f, i].v[1] -= np.sqrt(2.0)
        for i in range(self.n):
            self.ps[f, i].x -= origin

    @qd.kernel
    def a_member_is_one_field_however_it_is_written(self):  # clobbered-load 2
        mass = self.ps[0, 0].mass
        self.ps.mass.fill(1.0)
        for i in range(self.n):
            self.heat[i] = mass

    @qd.kernel
    def a_whole_struct_covers_its_members(self, f: qd.i32):  # clobbered-load 2
        mass = self.ps[f + 1, 0].mass
        for i in range(self.n):
            self.ps[f + 1, i] = self.ps[f, i]
        for i in range(self.n):
            self.heat[i] = mass

    @qd.kernel
    def but_not_those_of_another_frame(self, f: qd.i32):  # split 2
        mass = self.ps[f, 0].mass
        for i in range(self.n):
            self.ps[f + 1, i] = self.ps[f, i]
        for i in range(self.n):
            self.heat[i] = mass

    @qd.kernel
    def an_undeclared_struct_may_have_a_member_x(self, other: qd.template()):  # split 2
        origin = other.ps[0].x
        for i in range(self.n):
            other.ps[i].vel = 0.0
        for i in range(self.n):
            other.ps[i].x -= origin

    @qd.kernel
    def the_gradient_of_a_field_is_apart(self):  # split 2
        first = self.heat[0]
        self.heat.grad.fill(0)
        for i in self.heat:
            self.heat.grad[i] += first

    @qd.kernel
    def the_gradient_of_a_member_has_two_spellings(self, other: qd.template()):  # clobbered-load 2
        first = other.ps.mass.grad[0]
        for i in range(self.n):
            other.ps.grad[i].mass = 0.0
        for i in range(self.n):
            self.heat[i] = first

    @qd.kernel
    def a_member_may_be_named_grad(self):  # clobbered-load 2
        first = self.ps.grad[0, 0]
        for i in range(self.n):
            self.ps[0, i].grad = 0.0
        for i in range(self.n):
            self.heat[i] = first

    @qd.kernel
    def a_property_is_its_attribute(self):  # clobbered-load 3
        g = self.gravity[0]
        self.reset()
        for i in range(self.n):
            self.ps[0, i].v += g

    @qd.kernel
    def two_attributes_may_be_one_field(self):  # clobbered-load 2
        first = self.warmth[0]
        self.heat.fill(0)
        for i in range(self.n):
            self.ps[0, i].mass = first

    @qd.kernel
    def a_part_brings_its_loops(self):  # split 3
        scale = self.heat[0]
        self.hasher.rebuild(self.n, self.ps.x)
        for i in range(self.n):
            density = gs.qd_float(0.0)
            self.hasher.for_neighbours(i, density, self.add_density)
            self.heat[i] = density * scale

    @qd.kernel
    def a_function_as_a_value_is_followed(self):  # shared-local 2
        total = gs.qd_float(0.0)
        for i in range(self.n):
            self.hasher.for_neighbours(i, total, self.add_density)
        self.heat[0] = total

    @qd.kernel
    def a_table_of_functions_is_not(self, f: qd.i32):  # split 2
        for i, b in qd.ndrange(*self.shape_of_batch):
            for m in qd.static(self.material_numbers):
                stress, _ = self.materials[m](F=self.ps[f, i].v, mass=self.ps[f, i].mass)
                for offset in qd.static(qd.grouped(self.stencil())):
                    self.grid[i + offset, b].vel += stress[0:2] @ offset.cast(gs.qd_float)
        for I in qd.grouped(self.grid):
            self._scene.coupler.collide(I, self.grid[I].vel)

    @qd.kernel
    def and_may_reach_all_of_self(self):  # unsupported 0
        first = self.heat[0]
        for i in range(self.n):
            self._scene.coupler.collide(i)
        for i in range(self.n):
            self.ps[0, i].mass = first

    @qd.kernel
    def a_constant_of_the_class_unrolls(self):  # split 3
        for stage in qd.static(range(self.STAGES)):
            for i in range(self.n):
                self.heat[i] += stage

    @qd.kernel
    def a_list_of_fields_unrolls(self):  # clobbered-load 3
        first = self.heat[0]
        for k, field in qd.static(enumerate((self.ps.mass, self.heat))):
            field.fill(k)
        self.ps[0, 0].mass = first

    @qd.kernel
    def a_struct_has_methods(self):  # clobbered-load 2
        high = self.boxes[0].high
        for i in range(4):
            self.boxes[i].widen(self.boxes[i].low)
        for i in range(self.n):
            self.heat[i] = high

    @qd.kernel
    def an_object_takes_another_name(self, other: qd.template()):  # clobbered-load 2
        cloth = other.cloth
        first = other.cloth.pos[0]
        for i in range(self.n):
            cloth.pos[i] = 0.0
        for i in range(self.n):
            self.heat[i] = first
