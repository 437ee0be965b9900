// Finds the places where a sensor has piled up its "no return" points.
#include "core/algebra.h"
#include "core/statistics.h"

#include <string.h>

enum { SAMPLES = 512, SLOTS = 2 * SAMPLES };

typedef struct {
    icp_vector place;
    size_t count;
} tally;

static uint64_t hash_point(icp_vector point) {
    random_stream mixer = {0};
    for (int axis = 0; axis < 3; axis++) {
        uint64_t bits;
        double value = component(point, axis) + 0.0; // turns -0 into +0
        memcpy(&bits, &value, sizeof bits);
        mixer.state = random_bits(&mixer) ^ bits;
    }
    return random_bits(&mixer);
}

// Counts the copies of each point in a sample, and returns how many points are distinct.
static size_t tally_sample(const icp_cloud *cloud, size_t samples, tally table[SLOTS]) {
    size_t distinct = 0;
    for (size_t i = 0; i < samples; i++) {
        icp_vector point = cloud->points[sample_index(i, samples, cloud->count)];
        size_t slot = hash_point(point) % SLOTS;
        while (table[slot].count > 0 && !same_point(table[slot].place, point)) {
            slot = (slot + 1) % SLOTS;
        }
        distinct += table[slot].count == 0;
        table[slot].place = point;
        table[slot].count++;
    }
    return distinct;
}

static void add_if_pile(const icp_cloud *cloud, icp_vector place, size_t fewest, icp_piles *piles) {
    size_t copies = 0;
    for (size_t i = 0; i < cloud->count && copies < fewest; i++) {
        copies += same_point(cloud->points[i], place);
    }
    if (copies >= fewest) {
        piles->places[piles->count++] = place;
    }
}

// The copies of an ordinary point: more than one in a mesh, which lists a corner once per face.
static size_t usual_copies(const tally table[SLOTS]) {
    double counts[SAMPLES];
    size_t distinct = 0;
    for (size_t slot = 0; slot < SLOTS; slot++) {
        if (table[slot].count > 0) {
            counts[distinct++] = (double)table[slot].count;
        }
    }
    return (size_t)icp_quantile(counts, distinct, 0.5);
}

// The origin is always checked. A pile elsewhere, as in a scan moved into a map, shows up in the
// sample once it holds about 1 % of the points.
icp_piles icp_cloud_find_piles(const icp_cloud *cloud) {
    icp_piles piles = {0};
    tally table[SLOTS] = {0};
    size_t distinct = tally_sample(cloud, smaller(cloud->count, SAMPLES), table);
    size_t usual = distinct > 2 ? usual_copies(table) : 1;

    const icp_vector origin = {0, 0, 0};
    add_if_pile(cloud, origin, 4 * usual, &piles); // a box's corner is on three faces
    for (size_t slot = 0; slot < SLOTS && piles.count < ICP_MAX_PILES; slot++) {
        if (table[slot].count >= 3 * usual + 1 && !same_point(table[slot].place, origin)) {
            add_if_pile(cloud, table[slot].place, 8 * usual, &piles);
        }
    }
    return piles;
}
