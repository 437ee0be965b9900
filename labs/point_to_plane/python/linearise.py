import numpy as np

from lab import Array


def linearise(point: Array, partner: Array, normal: Array) -> tuple[Array, float]:
    """Returns (jacobian, residual): the residual is e = normal . (point - partner), and the
    Jacobian is its derivative by a small step (x, y, angle) that turns the point about the origin
    and then shifts it.
    """
    # BEGIN SOLUTION
    jacobian = np.array([normal[0], normal[1], point[0] * normal[1] - point[1] * normal[0]])
    return jacobian, float(normal @ (point - partner))
    # END SOLUTION
