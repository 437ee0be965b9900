import numpy as np  # noqa: F401

from build_tree import build_tree
from lab import Array
from search_tree import search_tree


def race(points: Array, queries: Array) -> tuple[Array, int]:
    """For the leaderboard: returns (nearest, visited): for each query the index in `points` of the
    nearest point, and the number of distances that were worked out. Begin with your own build_tree
    and search_tree, and then try anything that is faster and still exact.
    """
    # BEGIN SOLUTION
    order = build_tree(points)
    places, visited = search_tree(points[order], queries)
    return order[places], visited
    # END SOLUTION
