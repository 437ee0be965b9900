// A hash table that numbers the cells of a grid in order of first appearance.
#ifndef CORE_CELLS_H
#define CORE_CELLS_H

#include "core/algebra.h"

#include <string.h>

enum { CELL_BATCH = 256 };

// Starts zeroed. A cell is floor(p / size), kept in doubles so that no coordinate can overflow it.
typedef struct {
    icp_vector *cells; // by number
    size_t count;
    int32_t *slots; // open addressing: a number, or -1
    size_t slot_count;
} cell_table;

// Gives each of up to CELL_BATCH points the number of its cell. False if memory runs out.
bool icp_cells_add(cell_table *table, const icp_vector *points, size_t count, double size,
                   int32_t *numbers);

// After `cells` and `count` were changed by hand.
void icp_cells_rehash(cell_table *table);
void icp_cells_free(cell_table *table);

// floor, not a cast: rounding toward zero would make the cells along the axes twice as wide.
static inline icp_vector cell_of(icp_vector point, double size) {
    return (icp_vector){floor(point.x / size), floor(point.y / size), floor(point.z / size)};
}

// Whole numbers differ only in a double's top bits, so those are folded down before multiplying.
static inline uint64_t hash_coordinate(double value, uint64_t multiplier) {
    uint64_t bits;
    value += 0.0; // turns -0 into +0
    memcpy(&bits, &value, sizeof bits);
    return (bits ^ bits >> 40) * multiplier;
}

static inline uint32_t hash_point(icp_vector point) {
    uint64_t sum = hash_coordinate(point.x, 0x9E3779B97F4A7C15U) +
                   hash_coordinate(point.y, 0xBF58476D1CE4E5B9U) +
                   hash_coordinate(point.z, 0x94D049BB133111EBU);
    return (uint32_t)(sum >> 32);
}

// The slot that holds this cell, or the empty one where it belongs.
static inline int32_t *find_slot(const cell_table *table, icp_vector cell, uint32_t hash) {
    size_t last = table->slot_count - 1;
    size_t slot = hash & last;
    while (table->slots[slot] >= 0 && !same_point(table->cells[table->slots[slot]], cell)) {
        slot = (slot + 1) & last;
    }
    return &table->slots[slot];
}

// The cell's number, or -1.
static inline int32_t find_cell(const cell_table *table, icp_vector cell) {
    return table->count > 0 ? *find_slot(table, cell, hash_point(cell)) : -1;
}

#endif
