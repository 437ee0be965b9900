import numpy as np

from lab import Array


def search_tree(tree: Array, queries: Array) -> tuple[Array, int]:
    """Returns (nearest, visited): for each query the place in `tree` of the nearest point, and the
    number of distances that were worked out over all queries. `tree` holds the points themselves,
    in the order of build_tree.
    """
    # BEGIN SOLUTION
    nodes = tree.tolist()  # single numbers are much quicker in lists than in arrays
    nearest, visited = [], 0
    for query in queries.tolist():
        found, least = 0, np.inf
        waiting = [(0, len(nodes), 0, 0.0)]  # with the squared distance to that side
        while waiting:
            first, end, axis, bound = waiting.pop()
            if first < end and bound < least:
                middle = (first + end) // 2
                x, y, z = nodes[middle]
                squared = (x - query[0]) ** 2 + (y - query[1]) ** 2 + (z - query[2]) ** 2
                visited += 1
                if squared < least:
                    found, least = middle, squared
                beyond = query[axis] - nodes[middle][axis]
                low, high = (first, middle), (middle + 1, end)
                near, far = (low, high) if beyond < 0 else (high, low)
                waiting.append((*far, (axis + 1) % 3, beyond * beyond))
                waiting.append((*near, (axis + 1) % 3, 0.0))
        nearest.append(found)
    return np.array(nearest), visited
    # END SOLUTION
