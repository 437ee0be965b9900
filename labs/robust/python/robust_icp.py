import numpy as np  # noqa: F401

from given import distances, fit_weighted, is_small, nearest
from kernel import kernel
from lab import Array, moved
from robust_scale import robust_scale
from trim import trim


def robust_icp(source: Array, target: Array, start: Array, share: float) -> list[Array]:
    """ICP with no gate. A pair's weight is the product of its trim weight and its kernel weight, at
    a scale of 3 times robust_scale (and at least 0.001). Returns every pose, with `start` first.
    Stops when a step is small, or after 100 iterations.
    """
    # BEGIN SOLUTION
    history = [start]
    for _ in range(100):
        points = moved(source, history[-1])
        partners = target[nearest(points, target)]
        distance = distances(points, partners)
        weights = trim(distance, share) * kernel(distance, max(3 * robust_scale(distance), 0.001))
        step = fit_weighted(points, partners, weights)
        history.append(step @ history[-1])
        if is_small(step):
            break
    return history
    # END SOLUTION
