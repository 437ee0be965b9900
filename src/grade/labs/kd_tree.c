// Lab 7: fast neighbour search. The tree is a list of points: each range's middle is its node.
#include "grade/lab.h"

// A search must save nine in ten of the distances that brute force works out.
#define MOST_VISITED 0.1

static void ask_search(solver *with, random_stream *random, size_t points, size_t queries,
                       double reach, question *made) {
    value both = scattered_points(with, random, points + queries, reach);
    made->arguments[0] = (value){points, .points = both.points};
    made->arguments[1] = (value){queries, .points = both.points + points};
}

static bool ask_few(solver *with, random_stream *random, int number, question *made) {
    ask_search(with, random, 6 + 90 * (size_t)number, 40, 2, made);
    return true;
}

static value brute_force(solver *with, const value *arguments, mistake slip) {
    size_t skipped = slip == FIRST_ITEM_SKIPPED;
    value points = {arguments[0].count - skipped - (slip == LAST_ITEM_SKIPPED),
                    .points = arguments[0].points + skipped};
    icp_pose flatten = {{{1, 0, 0}, {0, 1, 0}, {0, 0, slip != FLAT_DISTANCE}}, {0, 0, 0}};
    value nearest = nearest_points(with, moved_points(with, arguments[1], flatten),
                                   moved_points(with, points, flatten));
    for (size_t i = 0; i < nearest.count; i++) {
        nearest.numbers[i] += (double)skipped;
    }
    return nearest;
}

static bool judge_nearest(const question *asked, value given, phrase *why) {
    return are_nearest(asked->arguments[1], asked->arguments[0], asked->expected, given, why);
}

static double coordinate_at(value points, value order, size_t place, int axis) {
    return component(points.points[(size_t)order.numbers[place]], axis);
}

// Moves what lies below the median to the front, and then what equals it.
static void arrange(value points, value order, double *scratch, size_t first, size_t end, int axis,
                    mistake slip) {
    if (end - first < 2) {
        return;
    }
    size_t middle = (first + end) / 2;
    for (size_t i = first; i < end; i++) {
        scratch[i - first] = coordinate_at(points, order, i, axis);
    }
    double median = icp_select(scratch, end - first, middle - first);
    for (size_t pass = 0, next = first; pass < 2; pass++) {
        for (size_t i = next; i < end; i++) {
            double index = order.numbers[i];
            if (pass ? coordinate_at(points, order, i, axis) == median
                     : coordinate_at(points, order, i, axis) < median) {
                order.numbers[i] = order.numbers[next];
                order.numbers[next++] = index;
            }
        }
    }
    axis = slip == ONE_AXIS_ONLY ? 0 : (axis + 1) % 3;
    arrange(points, order, scratch, first, middle, axis, slip);
    arrange(points, order, scratch, middle + 1, end, axis, slip);
}

static value build_tree(solver *with, const value *arguments, mistake slip) {
    value order = new_numbers(with->memory, arguments[0].count);
    for (size_t i = 0; i < order.count; i++) {
        order.numbers[i] = (double)i;
    }
    arrange(arguments[0], order, new_numbers(with->memory, order.count).numbers, 0, order.count, 0,
            slip);
    return order;
}

static bool check_range(value points, value order, size_t first, size_t end, int axis,
                        phrase *why) {
    size_t middle = (first + end) / 2;
    for (size_t i = first; i < end; i++) {
        double beyond =
            coordinate_at(points, order, i, axis) - coordinate_at(points, order, middle, axis);
        if (i < middle ? beyond > 0 : beyond < 0) {
            *why = phrase_of("In the range from %zu to before %zu, place %zu is on the wrong side "
                             "in %c of the node at %zu.",
                             first, end, i, "xyz"[axis], middle);
            return false;
        }
    }
    return end - first < 2 || (check_range(points, order, first, middle, (axis + 1) % 3, why) &&
                               check_range(points, order, middle + 1, end, (axis + 1) % 3, why));
}

// Points that tie on an axis may stand on either side.
static bool judge_tree(const question *asked, value given, phrase *why) {
    for (size_t i = 0; i < given.count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (given.numbers[i] == given.numbers[j]) {
                *why = phrase_of("It holds the index %.0f twice, and so lacks another.",
                                 given.numbers[i]);
                return false;
            }
        }
    }
    return check_range(asked->arguments[0], given, 0, given.count, 0, why);
}

// Distances lie on either side of 1, where comparing a square with a length goes wrong either way.
static bool ask_tree(solver *with, random_stream *random, int number, question *made) {
    ask_search(with, random, 1500, 60, number ? 40 : 2, made);
    made->arguments[0] =
        picked_points(with, made->arguments[0], build_tree(with, made->arguments, NO_MISTAKE));
    return true;
}

typedef struct {
    value tree;
    icp_vector query;
    mistake slip;
    double least, found, visited;
} search;

static void visit(search *state, size_t first, size_t end, int axis) {
    if (first >= end) {
        return;
    }
    size_t middle = (first + end) / 2;
    icp_vector apart = subtract(state->query, state->tree.points[middle]);
    state->visited++;
    state->found = length(apart) < state->least ? (double)middle : state->found;
    state->least = fmin(state->least, length(apart));
    double beyond = component(apart, axis);
    const size_t sides[2][2] = {{first, middle}, {middle + 1, end}};
    visit(state, sides[beyond >= 0][0], sides[beyond >= 0][1], (axis + 1) % 3);
    double gap = pow(fabs(beyond), state->slip == SQUARED_AGAINST_PLAIN ? 2 : 1);
    if (state->slip != NO_BACKTRACKING &&
        gap < pow(state->least, state->slip == PLAIN_AGAINST_SQUARED ? 2 : 1)) {
        visit(state, sides[beyond < 0][0], sides[beyond < 0][1], (axis + 1) % 3);
    }
}

static value search_tree(solver *with, const value *arguments, mistake slip) {
    value result = new_numbers(with->memory, arguments[1].count + 1);
    for (size_t i = 0; i < arguments[1].count; i++) {
        search state = {arguments[0], arguments[1].points[i], slip, INFINITY, 0, 0};
        visit(&state, 0, arguments[0].count, 0);
        result.numbers[i] = state.found;
        result.numbers[arguments[1].count] += state.visited;
    }
    return result;
}

static bool judge_search(const question *asked, value given, phrase *why) {
    double points = (double)asked->arguments[0].count;
    double visited = given.numbers[given.count - 1] / (double)asked->arguments[1].count;
    if (!judge_nearest(asked, given, why)) {
        return false;
    }
    if (visited < 1) {
        *why = phrase_of(
            "The points are right, but it reports only %g distances for %zu queries. Add 1 to the "
            "count for every distance that you work out, and return the total over all queries.",
            given.numbers[given.count - 1], asked->arguments[1].count);
    } else if (visited > MOST_VISITED * points) {
        *why = phrase_of(
            "It works out %.0f distances per query among %.0f points; at most %.0f are allowed. "
            "Skip the far side when the plane is further than the best point so far.",
            visited, points, MOST_VISITED * points);
    }
    return why->text[0] == '\0';
}

static bool ask_race(solver *with, random_stream *random, int number, question *made) {
    (void)number;
    ask_search(with, random, 15000, 5000, 10, made);
    return true;
}

static value race(solver *with, const value *arguments, mistake slip) {
    value result = new_numbers(with->memory, arguments[1].count + 1);
    value nearest = brute_force(with, arguments, slip);
    for (size_t i = 0; i <= nearest.count; i++) {
        result.numbers[i] = i < nearest.count ? nearest.numbers[i] : (double)nearest.count;
    }
    return result;
}

static const stage stages[] = {
    {.name = "brute_force",
     .points = 20,
     .arguments = "PP",
     .result = 'q',
     .dimension = 3,
     .questions = 3,
     .make = ask_few,
     .solve = brute_force,
     .mistakes = {FLAT_DISTANCE, FIRST_ITEM_SKIPPED, LAST_ITEM_SKIPPED},
     .judge = judge_nearest},
    {.name = "build_tree",
     .points = 35,
     .arguments = "P",
     .result = 'o',
     .dimension = 3,
     .questions = 3,
     .make = ask_few,
     .solve = build_tree,
     .mistakes = {ONE_AXIS_ONLY},
     .judge = judge_tree},
    {.name = "search_tree",
     .points = 45,
     .arguments = "PP",
     .result = 'S',
     .dimension = 3,
     .questions = 2,
     .make = ask_tree,
     .solve = search_tree,
     .mistakes = {NO_BACKTRACKING, SQUARED_AGAINST_PLAIN, PLAIN_AGAINST_SQUARED},
     .judge = judge_search},
    {.name = "race",
     .is_leaderboard = true,
     .arguments = "PP",
     .result = 'S',
     .dimension = 3,
     .questions = 1,
     .make = ask_race,
     .solve = race,
     .judge = judge_search},
    {0},
};

const lab kd_tree_lab = {.name = "kd_tree", .title = "Fast neighbour search", .stages = stages};
