import enum


class Integrator(enum.IntEnum):
    EULER = 0
    IMPLICIT = 1


class Solver(enum.Enum):
    CG = enum.auto()
    NEWTON = enum.auto()
