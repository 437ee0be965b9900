// Which of two poses fits better. Misfit alone prefers the larger overlap, and would lay two ends
// of a room on each other back to front. So it also counts what each pose contradicts.
#include "core/judge/judge.h"

#include <string.h>

// A pose is cleaner than another if it has under this share of its contradictions, and the
// difference is more than a few stray points could make.
#define CLEANER 0.2
#define STRAY_POINTS 6
#define STRAY_SHARE 0.01

// How much of the other pose's agreement a cleaner pose needs. Clouds that hardly touch
// contradict nothing.
#define AGREEMENT_TO_COMPETE 0.4
#define AGREEMENT_TO_WIN 0.5

#define LEAST_RESOLVED 0.2 // share of the disputed points that a rival must put on surfaces

// The rougher the surfaces are beside the scene, the less a small difference in misfit means.
static standing by_misfit(const icp_judge *judge, const evidence *rival, const evidence *own) {
    double margin = 0.01 + 0.25 * judge->noise / judge->radius;
    if (misfit(rival) < 0.85 * misfit(own) - 0.02) {
        return FITS_BETTER;
    }
    return misfit(rival) < 1.05 * misfit(own) + margin ? FITS_AS_WELL : FITS_WORSE;
}

static bool is_cleaner(const icp_judge *judge, const evidence *one, const evidence *other) {
    double points = (double)(judge->source.cloud.count + judge->target.cloud.count);
    return one->contradicted < CLEANER * other->contradicted &&
           other->contradicted - one->contradicted > STRAY_SHARE + STRAY_POINTS / points;
}

static bool agrees_enough(const evidence *one, const evidence *other, double share) {
    return 1 - one->unexplained > share * (1 - other->unexplained);
}

void icp_note_disputes(icp_judge *judge) {
    sketch *both[] = {&judge->source, &judge->target};
    for (int side = 0; side < 2; side++) {
        memcpy(both[side]->disputed, both[side]->contradicted,
               both[side]->cloud.count * sizeof(bool));
    }
}

// The share of importance that was disputed, and that the latest weighing found on a surface.
static double resolved(const sketch *points) {
    double share = 0;
    for (size_t i = 0; i < points->cloud.count; i++) {
        share += points->disputed[i] && points->pairs[i].weight > 0 ? points->importance[i] / 2 : 0;
    }
    return share;
}

// A cleaner rival wins if it finds partners for the disputed points. If it only moves them out of
// the way it is an equal at best, and not even that if nothing holds it in place.
static icp_status weigh_cleaner_rival(icp_judge *judge, const evidence *rival, const evidence *own,
                                      standing *found) {
    bool held = false;
    icp_status status = icp_is_held(judge, rival->pose, &held);
    if (resolved(&judge->source) + resolved(&judge->target) > LEAST_RESOLVED * own->contradicted) {
        *found = agrees_enough(rival, own, AGREEMENT_TO_WIN) ? FITS_BETTER : FITS_AS_WELL;
    } else {
        *found = held ? FITS_AS_WELL : FITS_WORSE;
    }
    return status;
}

icp_status icp_compare_poses(icp_judge *judge, const evidence *rival, const evidence *own,
                             standing *found) {
    *found = by_misfit(judge, rival, own);
    if (*found != FITS_WORSE && is_cleaner(judge, own, rival)) {
        *found = agrees_enough(own, rival, AGREEMENT_TO_WIN) ? FITS_WORSE : FITS_AS_WELL;
    }
    if (*found == FITS_BETTER || !is_cleaner(judge, rival, own) ||
        !agrees_enough(rival, own, AGREEMENT_TO_COMPETE)) {
        return ICP_OK;
    }
    standing as_cleaner = FITS_WORSE;
    icp_status status = weigh_cleaner_rival(judge, rival, own, &as_cleaner);
    *found = as_cleaner > *found ? as_cleaner : *found;
    return status;
}
