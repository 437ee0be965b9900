import numpy as np

from lab import Array
from linearise import linearise


def sum_equations(points: Array, partners: Array, normals: Array) -> tuple[Array, Array]:
    """Returns (H, g): H = sum of J'J and g = sum of J'e, over the pairs of points, partners and
    normals with the same index.
    """
    # BEGIN SOLUTION
    H, g = np.zeros((3, 3)), np.zeros(3)
    for point, partner, normal in zip(points, partners, normals):
        jacobian, residual = linearise(point, partner, normal)
        H += np.outer(jacobian, jacobian)
        g += residual * jacobian
    return H, g
    # END SOLUTION
