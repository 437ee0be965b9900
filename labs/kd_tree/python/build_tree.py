import numpy as np

from lab import Array


def build_tree(points: Array) -> Array:
    """The indices of the points, in the order of a k-d tree. Of the places from `first` up to but
    not including `end`, the one at (first + end) // 2 is the node. No point before it is larger on
    the axis, and none after it smaller. Both sides are ordered in the same way on the next axis.
    The root splits on x; then come y, z, x and so on.
    """
    # BEGIN SOLUTION
    order = np.arange(len(points))

    def arrange(first: int, end: int, axis: int) -> None:
        if end - first > 1:
            middle = (first + end) // 2
            part = order[first:end]
            order[first:end] = part[np.argpartition(points[part, axis], middle - first)]
            arrange(first, middle, (axis + 1) % 3)
            arrange(middle + 1, end, (axis + 1) % 3)

    arrange(0, len(points), 0)
    return order
    # END SOLUTION
