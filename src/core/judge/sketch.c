// Makes the two sketches that the judge works on.
#include "core/judge/judge.h"
#include "core/statistics.h"
#include "core/voxel.h"

#include <stdlib.h>

enum { POINTS_2D = 300, POINTS_3D = 1500, MOST_POINTS_3D = 4000, FEWEST_TO_THIN = 48 };
enum { MOST_LANDMARKS = 200000, STRAY_GAP = 3 };

// Shares of flat patches.
#define SOME_SURFACES 0.3
#define ENOUGH_SURFACES 0.6
#define WORTHWHILE_GAIN 0.15 // for the detail that a larger voxel costs

#define LANDMARK_TOLERANCE 0.25 // of the spacing

// Shares of the radius.
#define LEAST_TOLERANCE 0.01
#define SAME_POSE 0.05
#define COARSEST (1.0 / 3) // voxel
#define COARSEST_WITH_SURFACES (1.0 / 12)

static void free_sketch(sketch *made) {
    icp_scan_destroy(made->scan);
    icp_scan_destroy(made->view);
    icp_cloud_free(&made->cloud);
    icp_cloud_free(&made->directions);
    free(made->importance);
    free(made->attention);
    free(made->tangents);
    free(made->pairs);
    free(made->contradicted);
    free(made->disputed);
    *made = (sketch){0};
}

// Far from all the rest, one point would outweigh them in any question about a turn.
static void drop_strays(icp_cloud *cloud, icp_vector centre) {
    double limit = icp_stray_distance(cloud, centre, STRAY_GAP);
    size_t kept = 0;
    for (size_t i = 0; i < cloud->count; i++) {
        cloud->points[kept] = cloud->points[i];
        kept += distance_between(cloud->points[i], centre) <= limit;
    }
    cloud->count = kept;
}

static icp_status draw_sketch(const icp_scan *full, double voxel, int threads, sketch *made) {
    int neighbors = full->cloud.dimension == 2 ? 5 : 9;
    free_sketch(made);
    icp_piles piles = icp_cloud_find_piles(&full->cloud);
    icp_status status = icp_cloud_downsample(&full->cloud, voxel, &piles, &made->cloud);
    if (status == ICP_OK && made->cloud.count == 0) { // it is all one pile
        icp_cloud_free(&made->cloud);
        status = icp_cloud_downsample(&full->cloud, 1, NULL, &made->cloud);
    }
    drop_strays(&made->cloud, full->extent.centre);
    for (size_t i = 0; made->cloud.dimension == 2 && i < made->cloud.count; i++) {
        made->cloud.points[i].z = 0; // lines of sight must lie in the plane, whatever its height
    }
    status = status ? status : icp_scan_create(&made->cloud, threads, &made->scan);
    status = status ? status : icp_scan_estimate_normals(made->scan, neighbors, threads);
    return status ? status : icp_scan_typical_patch(made->scan, neighbors, &made->typical);
}

static double flat_share(const sketch *made) {
    size_t flat = 0;
    for (size_t i = 0; i < made->cloud.count; i++) {
        const icp_patch *patch = &made->scan->patches[i];
        flat += is_flat(patch) && !is_curve(patch);
    }
    return (double)flat / (double)made->cloud.count;
}

static icp_status draw_both(icp_judge *judge, double voxel, double *flat) {
    const icp_scan *full[] = {judge->full_source, judge->full_target};
    sketch *made[] = {&judge->source, &judge->target};
    icp_status outcomes[2];
    IN_PARALLEL(judge)
    for (int side = 0; side < 2; side++) {
        outcomes[side] = draw_sketch(full[side], voxel, judge->threads, made[side]);
    }
    icp_status status = first_failure(outcomes, 2);
    if (status == ICP_OK) {
        *flat = fmin(flat_share(&judge->source), flat_share(&judge->target));
        judge->spacing = fmaxf(judge->source.typical.support, judge->target.typical.support) /
                         (judge->dimension == 2 ? 2 : 1.2);
    }
    return status;
}

// The voxel size at which the scan fills about `count` voxels. Each try is corrected by how the
// count on a surface (in 2D, a curve) depends on the size.
static icp_status voxel_size_for(const icp_scan *scan, size_t count, double *size) {
    icp_cloud sample = {.count = smaller(scan->cloud.count, 4 * count),
                        .dimension = scan->cloud.dimension};
    sample.points = malloc(sample.count * sizeof *sample.points);
    icp_status status = sample.points ? ICP_OK : ICP_OUT_OF_MEMORY;
    for (size_t i = 0; status == ICP_OK && i < sample.count; i++) {
        sample.points[i] = scan->cloud.points[sample_index(i, sample.count, scan->cloud.count)];
    }
    double wanted = (double)smaller(count, sample.count * 2 / 3);
    double excess = INFINITY;
    *size = 4 * scan->extent.radius / pow(wanted, 1.0 / (sample.dimension - 1));
    for (int round = 0; round < 8 && *size > 0 && status == ICP_OK && fabs(excess - 1) > 0.2;
         round++) {
        voxel_grid grid;
        status = icp_grid_build(&sample, *size, NULL, &grid);
        excess = (double)grid.table.count / wanted;
        *size *= pow(excess, sample.dimension == 3 ? 0.7 : 1);
        icp_grid_free(&grid);
    }
    icp_cloud_free(&sample);
    return status;
}

// The smaller cloud sets the scale, so that a scan keeps its detail beside a large map.
static icp_status first_voxel_size(const icp_judge *judge, double *voxel) {
    bool source_smaller = judge->full_source->extent.radius < judge->full_target->extent.radius;
    const icp_scan *smaller_scan = source_smaller ? judge->full_source : judge->full_target;
    const icp_scan *other = source_smaller ? judge->full_target : judge->full_source;
    size_t wanted = smaller(smaller_scan->cloud.count / 4, MOST_POINTS_3D);
    wanted = wanted > POINTS_3D ? wanted : POINTS_3D;
    wanted = judge->dimension == 2 ? POINTS_2D : wanted;
    *voxel = 0;
    if (smaller_scan->cloud.count > wanted) {
        return voxel_size_for(smaller_scan, wanted, voxel);
    }
    return other->cloud.count > 8 * wanted ? voxel_size_for(other, 8 * wanted, voxel) : ICP_OK;
}

// Once there are surfaces, stop early: at a coarse enough scale a street is just its flat ground.
static bool worth_coarsening(const icp_judge *judge, double voxel, double flat) {
    double coarsest = judge->radius * (flat > SOME_SURFACES ? COARSEST_WITH_SURFACES : COARSEST);
    return flat < ENOUGH_SURFACES && fmax(voxel, judge->spacing) < coarsest &&
           smaller(judge->source.cloud.count, judge->target.cloud.count) > FEWEST_TO_THIN;
}

// Landmarks are kept as they are. Voxels would merge them differently in each cloud, and on a
// lattice would add a pattern of their own.
static bool keeps_every_point(const icp_judge *judge) {
    return !judge->surfaces && !judge->curves &&
           judge->full_source->cloud.count + judge->full_target->cloud.count <= MOST_LANDMARKS;
}

// Where noise is as large as the spacing, normals point anywhere, and a corridor would seem to be
// full of features. Larger voxels bring the surfaces out, if there are any.
static icp_status draw_until_flat(icp_judge *judge) {
    double voxel = 0;
    double flat = 0;
    icp_status status = first_voxel_size(judge, &voxel);
    status = status ? status : draw_both(judge, voxel, &flat);
    double best = voxel;
    double best_flat = flat;
    bool curves = is_curve(&judge->source.typical);
    while (status == ICP_OK && worth_coarsening(judge, voxel, best_flat)) {
        voxel = 2 * fmax(voxel, judge->spacing);
        status = draw_both(judge, voxel, &flat);
        if (flat > best_flat + WORTHWHILE_GAIN) {
            best = voxel;
            best_flat = flat;
        }
    }
    judge->surfaces = best_flat > SOME_SURFACES;
    judge->curves = curves && !judge->surfaces;
    best = keeps_every_point(judge) ? 0 : best;
    return status == ICP_OK && voxel != best ? draw_both(judge, best, &flat) : status;
}

static twist row_of_point(const sketch *made, size_t i) {
    icp_extent extent = made->scan->extent;
    icp_vector normal = patch_normal(&made->scan->patches[i]);
    icp_vector lever = subtract(made->cloud.points[i], extent.centre);
    return make_twist(normal,
                      times(1 / fmax(extent.radius, length(lever) / 2), cross(lever, normal)));
}

// A point's leverage J' H^-1 J: large if few other points constrain the same motion. The one door
// in a corridor then counts as much as a whole wall.
static void rate_importance(sketch *made, bool surfaces) {
    size_t count = made->cloud.count;
    square hessian = {.size = ICP_AXES};
    for (size_t i = 0; surfaces && i < count; i++) {
        square_add_outer(&hessian, 1 / (double)count, row_of_point(made, i));
    }
    decomposition eigen = icp_singular_values(&hessian);
    square inverse_hessian = {.size = ICP_AXES};
    for (int axis = 0; axis < ICP_AXES; axis++) {
        square_add_outer(&inverse_hessian, 1 / (eigen.value[axis] + 0.03), eigen.right[axis]);
    }
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        twist row = surfaces ? row_of_point(made, i) : (twist){{0}};
        made->importance[i] = (float)(0.5 + twist_dot(row, square_apply(&inverse_hessian, row)));
        total += made->importance[i];
    }
    for (size_t i = 0; i < count; i++) {
        made->importance[i] /= (float)total;
    }
}

// Scans come in their sensor's frame. An origin far from the data is a map's instead.
static icp_status make_view(sketch *made, int threads) {
    if (length(made->scan->extent.centre) > 4 * made->scan->extent.radius) {
        return ICP_OK;
    }
    icp_status status = icp_cloud_downsample(&made->cloud, 0, NULL, &made->directions);
    for (size_t i = 0; i < made->directions.count; i++) {
        made->directions.points[i] = unit(made->directions.points[i]);
    }
    return status ? status : icp_scan_create(&made->directions, threads, &made->view);
}

// The direction in which the points around point i spread most.
static icp_vector tangent_at(const sketch *made, size_t i) {
    double reach = 2 * fmaxf(made->scan->patches[i].support, made->typical.support);
    icp_matrix scatter = diagonal(0);
    for (size_t k = 0; k < made->cloud.count; k++) {
        icp_vector offset = subtract(made->cloud.points[k], made->cloud.points[i]);
        if (dot(offset, offset) <= reach * reach) {
            scatter = matrix_add(scatter, outer(offset, offset));
        }
    }
    square matrix = icp_square_from_matrix(scatter, 3);
    return first_half(icp_singular_values(&matrix).right[0]);
}

static icp_status find_tangents(sketch *made) {
    made->tangents = malloc(made->cloud.count * sizeof *made->tangents);
    for (size_t i = 0; made->tangents != NULL && i < made->cloud.count; i++) {
        made->tangents[i] = tangent_at(made, i);
    }
    return made->tangents ? ICP_OK : ICP_OUT_OF_MEMORY;
}

static icp_status finish_sketch(const icp_judge *judge, sketch *made) {
    made->importance = malloc(made->cloud.count * sizeof *made->importance);
    made->pairs = calloc(made->cloud.count, sizeof *made->pairs);
    made->attention = calloc(made->cloud.count, sizeof *made->attention);
    made->contradicted = calloc(made->cloud.count, sizeof *made->contradicted);
    made->disputed = calloc(made->cloud.count, sizeof *made->disputed);
    if (!made->importance || !made->disputed || !made->pairs || !made->attention ||
        !made->contradicted) {
        return ICP_OUT_OF_MEMORY;
    }
    rate_importance(made, judge->surfaces);
    icp_wrap_in_slabs(made);
    if (judge->surfaces) {
        return make_view(made, judge->threads);
    }
    return judge->curves ? find_tangents(made) : ICP_OK;
}

static icp_status finish_both(icp_judge *judge) {
    sketch *made[] = {&judge->source, &judge->target};
    icp_status outcomes[2];
    IN_PARALLEL(judge)
    for (int side = 0; side < 2; side++) {
        outcomes[side] = finish_sketch(judge, made[side]);
    }
    return first_failure(outcomes, 2);
}

static void set_lengths(icp_judge *judge) {
    judge->radius = fmin(judge->source.scan->extent.radius, judge->target.scan->extent.radius);
    judge->radius = judge->radius > 0 ? judge->radius : judge->spacing;
    judge->same_pose = SAME_POSE * judge->radius;
    if (judge->surfaces) {
        // A fitted patch follows the noise a little, so it is thinner than the noise.
        judge->noise =
            1.4 * hypotf(judge->source.typical.thickness, judge->target.typical.thickness);
        judge->tolerance = fmax(3 * judge->noise, LEAST_TOLERANCE * judge->radius);
    } else {
        judge->tolerance = LANDMARK_TOLERANCE * judge->spacing;
        // One cell further on a lattice is another pose, however fine the lattice.
        judge->same_pose = fmin(judge->same_pose, clearance(judge));
    }
}

icp_status icp_judge_create(const icp_scan *source, const icp_scan *target, int threads,
                            icp_judge **judge) {
    *judge = NULL;
    if (source->cloud.dimension != target->cloud.dimension) {
        return ICP_BAD_ARGUMENT;
    }
    icp_judge *made = malloc(sizeof *made);
    if (made == NULL) {
        return ICP_OUT_OF_MEMORY;
    }
    *made = (icp_judge){source, target, .dimension = source->cloud.dimension, .threads = threads,
                        .radius = fmin(source->extent.radius, target->extent.radius)};
    icp_status status = draw_until_flat(made);
    status = status ? status : finish_both(made);
    if (status != ICP_OK) {
        icp_judge_destroy(made);
        return status;
    }
    set_lengths(made);
    *judge = made;
    return ICP_OK;
}

void icp_judge_destroy(icp_judge *judge) {
    if (judge != NULL) {
        free_sketch(&judge->source);
        free_sketch(&judge->target);
        free(judge);
    }
}

// Equal steps of attention along the tree's order, which spreads the picks evenly in space.
size_t icp_pick_points(const sketch *from, bool flat_only, size_t count, int32_t *picked) {
    double total = 0;
    for (size_t i = 0; i < from->cloud.count; i++) {
        total += !flat_only || is_flat(&from->scan->patches[i]) ? from->attention[i] : 0;
    }
    size_t found = 0;
    double credit = 0.5;
    for (size_t position = 0; position < from->cloud.count && found < count; position++) {
        int32_t i = from->scan->tree.points.index[position];
        if (!flat_only || is_flat(&from->scan->patches[i])) {
            credit += count < from->cloud.count ? (double)count * from->attention[i] / total : 1;
        }
        if (credit >= 1) {
            picked[found++] = i;
            credit = fmod(credit, 1);
        }
    }
    return found;
}
