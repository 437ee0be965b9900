import numpy as np

from compose import compose
from gate import gate
from lab import Array, angle_2d, moved
from match import match
from solve import solve


def icp(source: Array, target: Array, start: Array, threshold: float) -> list[Array]:
    """Point-to-point ICP, from the stages above. Returns every pose, with `start` first. Stops when
    a step is small, or after 100 iterations.
    """
    # BEGIN SOLUTION
    history = [start]
    for _ in range(100):
        points = moved(source, history[-1])
        partners = gate(points, target, match(points, target), threshold)
        step = solve(points, target, partners)
        history.append(compose(step, history[-1]))
        if abs(angle_2d(step)) < 1e-6 and np.linalg.norm(step[:2, 2]) < 1e-6:
            break
    return history
    # END SOLUTION
