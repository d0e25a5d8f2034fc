"""A project of several files: kernels that are lists of imported functions, over a dataclass of ndarrays."""
