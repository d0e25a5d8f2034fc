import quadrants as qd


@qd.data_oriented
class Solver:
    def __init__(self, scene):
        self._scene = scene
        self._gravity = None

    def build(self):
        self._gravity = qd.Vector.field(3, qd.f32, shape=1)

    @property
    def gravity(self):
        """The same field, under another name."""
        return self._gravity

    @gravity.setter
    def gravity(self, value):
        self._gravity = value

    @qd.func
    def reset(self):
        for i in range(1):
            self._gravity[i] = 0.0
