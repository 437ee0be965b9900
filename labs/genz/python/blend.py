import numpy as np

from lab import Array


def blend(points: Array, partners: Array, normals: Array, planar: Array,
          alpha: float) -> tuple[Array, Array]:
    """Returns (H, g): H and g of GenZ-ICP's step (x, y, angle). A planar pair adds its point-to-
    plane terms times alpha, and any other its point-to-point terms times 1 - alpha. All four lists
    have one entry per pair.
    """
    # BEGIN SOLUTION
    H, g = np.zeros((3, 3)), np.zeros(3)
    for point, partner, normal, is_planar in zip(points, partners, normals, planar):
        J = np.array([[1, 0, -point[1]], [0, 1, point[0]]])
        error = point - partner
        if is_planar:
            J, error = normal[None, :] @ J, normal[None, :] @ error
        weight = alpha if is_planar else 1 - alpha
        H += weight * J.T @ J
        g += weight * J.T @ error
    return H, g
    # END SOLUTION
