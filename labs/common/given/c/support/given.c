#include "given.h"

vector centroid(cloud points) {
    vector mean = {0, 0, 0};
    for (int i = 0; i < points.count; i++) {
        mean = add(mean, times(1.0 / points.count, points.at[i]));
    }
    return mean;
}

indices nearest(cloud points, cloud target) {
    indices found = new_indices(points.count);
    for (int i = 0; i < points.count; i++) {
        double least = INFINITY;
        for (int j = 0; j < target.count; j++) {
            vector apart = subtract(points.at[i], target.at[j]);
            found.at[i] = dot(apart, apart) < least ? j : found.at[i];
            least = dot(apart, apart) < least ? dot(apart, apart) : least;
        }
    }
    return found;
}

cloud pick(cloud from, indices which) {
    cloud picked = new_cloud(which.count);
    for (int i = 0; i < which.count; i++) {
        picked.at[i] = from.at[which.at[i]];
    }
    return picked;
}

numbers distances(cloud points, cloud partners) {
    numbers apart = new_numbers(points.count);
    for (int i = 0; i < points.count; i++) {
        apart.at[i] = length(subtract(points.at[i], partners.at[i]));
    }
    return apart;
}

pose fit_weighted(cloud points, cloud partners, numbers weights) {
    vector from = {0, 0, 0};
    vector to = {0, 0, 0};
    double total = 0;
    int pulling = 0;
    for (int i = 0; i < points.count; i++) {
        from = add(from, times(weights.at[i], points.at[i]));
        to = add(to, times(weights.at[i], partners.at[i]));
        total += weights.at[i];
        pulling += weights.at[i] > 0;
    }
    if (pulling < 3) {
        return identity();
    }
    double sine = -cross(from, to).z / total;
    double cosine = -dot(from, to) / total;
    for (int i = 0; i < points.count; i++) {
        sine += weights.at[i] * cross(points.at[i], partners.at[i]).z;
        cosine += weights.at[i] * dot(points.at[i], partners.at[i]);
    }
    matrix turn = rotation_2d(atan2(sine, cosine));
    return (pose){turn, times(1 / total, subtract(to, apply(turn, from)))};
}

pose pose_of_step(vector step) {
    return (pose){rotation_2d(step.z), {step.x, step.y, 0}};
}

pose compose(pose step, pose before) {
    return (pose){multiply(step.rotation, before.rotation),
                  moved((cloud){&before.translation, 1}, step).at[0]};
}

bool is_small(pose step) {
    return fmax(fabs(angle_2d(step.rotation)), length(step.translation)) < 1e-6;
}

pose plain_icp(cloud source, cloud target, pose start, double threshold) {
    for (int iteration = 0; iteration < 100; iteration++) {
        cloud points = moved(source, start);
        cloud partners = pick(target, nearest(points, target));
        numbers weights = distances(points, partners);
        for (int i = 0; i < weights.count; i++) {
            weights.at[i] = weights.at[i] < threshold;
        }
        pose step = fit_weighted(points, partners, weights);
        start = compose(step, start);
        if (is_small(step)) {
            break;
        }
    }
    return start;
}

// Cramer's rule.
vector solve_equations(equations sums) {
    double step[3] = {0};
    for (int column = 0; column < 3 && determinant(sums.H) != 0; column++) {
        matrix replaced = sums.H;
        for (int row = 0; row < 3; row++) {
            replaced.at[row][column] = -coordinate(sums.g, row);
        }
        step[column] = determinant(replaced) / determinant(sums.H);
    }
    return (vector){step[0], step[1], step[2]};
}
