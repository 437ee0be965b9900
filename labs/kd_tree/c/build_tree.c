#include "stages.h"

// BEGIN SOLUTION
// Hoare's selection: puts the right index at `middle`, in linear time.
static void select_middle(cloud points, int *order, int first, int last, int middle, int axis) {
    while (first < last) {
        double pivot = coordinate(points.at[order[middle]], axis);
        int low = first;
        int high = last;
        while (low <= high) {
            while (coordinate(points.at[order[low]], axis) < pivot) {
                low++;
            }
            while (coordinate(points.at[order[high]], axis) > pivot) {
                high--;
            }
            if (low <= high) {
                int swapped = order[low];
                order[low++] = order[high];
                order[high--] = swapped;
            }
        }
        first = high < middle ? low : first;
        last = middle < low ? high : last;
    }
}

static void arrange(cloud points, int *order, int first, int end, int axis) {
    if (end - first > 1) {
        int middle = (first + end) / 2;
        select_middle(points, order, first, end - 1, middle, axis);
        arrange(points, order, first, middle, (axis + 1) % 3);
        arrange(points, order, middle + 1, end, (axis + 1) % 3);
    }
}

// END SOLUTION
// The indices of the points, in the order of a k-d tree. Of the places from `first` up to but not
// including `end`, the one at (first + end) / 2 is the node. No point before it is larger on the
// axis, and none after it smaller. Both sides are ordered in the same way on the next axis. The
// root splits on x; then come y, z, x and so on.
indices build_tree(cloud points) {
    // BEGIN SOLUTION
    indices order = new_indices(points.count);
    for (int i = 0; i < points.count; i++) {
        order.at[i] = i;
    }
    arrange(points, order.at, 0, points.count, 0);
    return order;
    // END SOLUTION
}
