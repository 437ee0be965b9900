// A hash table that numbers the cells of a grid in order of first appearance.
#ifndef CORE_CELLS_H
#define CORE_CELLS_H

#include "core/algebra.h"

#include <string.h>

enum { CELL_BATCH = 256 };

// Starts zeroed. A cell is floor(p / size), kept in doubles so that no coordinate can overflow it.
typedef struct {
    icp_vector *cells; // by number
    uint64_t *keys;    // likewise
    size_t count, capacity;
    int32_t *slots; // open addressing: a number, or -1
    int slot_bits;
    icp_vector origin; // the first cell
    bool wide;         // some cell is so far from the origin that its key may be another's too
} cell_table;

// Gives each of up to CELL_BATCH points the number of its cell. False if memory runs out.
bool icp_cells_add(cell_table *table, const icp_vector *points, size_t count, double size,
                   int32_t *numbers);

// The same, but a point whose cell is not in the table gets -1.
void icp_cells_find(const cell_table *table, const icp_vector *points, size_t count, double size,
                    int32_t *numbers);

// After `cells` and `count` were changed by hand.
void icp_cells_rehash(cell_table *table);
void icp_cells_free(cell_table *table);

// floor, not a cast: rounding toward zero would make the cells along the axes twice as wide.
static inline icp_vector cell_of(icp_vector point, double size) {
    return (icp_vector){floor(point.x / size), floor(point.y / size), floor(point.z / size)};
}

#define KEY_REACH 0x1p20 // cells to either side of the origin

// Adding 2^52 brings a whole number into a double's lowest bits. The bits above the 21st are the
// same for all cells within reach; for the others, they are scrambled into a good hash.
static inline uint64_t key_bits(double offset, int place, uint64_t scrambler) {
    uint64_t bits;
    offset += 0x1p52 + KEY_REACH;
    memcpy(&bits, &offset, sizeof bits);
    uint32_t high = (uint32_t)(bits >> 21 ^ bits >> 53);
    return ((bits & 0x1FFFFF) << place) + high * scrambler;
}

// 21 bits for each coordinate, so that cells are told apart by one comparison.
static inline uint64_t key_of(icp_vector offset) {
    return key_bits(offset.x, 0, 0x9E3779B9) + key_bits(offset.y, 21, 0xBF58476D) +
           key_bits(offset.z, 42, 0x94D049BB);
}

static inline bool beyond_keys(icp_vector offset) {
    return !(fabs(offset.x) + fabs(offset.y) + fabs(offset.z) < KEY_REACH);
}

// The slot that holds this cell, or the empty one where it belongs.
static inline int32_t *find_slot(const cell_table *table, const icp_vector *cell, uint64_t key,
                                 bool wide) {
    size_t last = ((size_t)1 << table->slot_bits) - 1;
    size_t slot = (size_t)(key * 0x9E3779B97F4A7C15U >> (64 - table->slot_bits));
    for (int32_t number = table->slots[slot];
         number >= 0 &&
         (table->keys[number] != key || (wide && !same_point(table->cells[number], *cell)));
         number = table->slots[slot]) {
        slot = (slot + 1) & last;
    }
    return &table->slots[slot];
}

// The cell's number, or -1.
static inline int32_t find_cell(const cell_table *table, icp_vector cell) {
    icp_vector offset = subtract(cell, table->origin);
    return table->count > 0
               ? *find_slot(table, &cell, key_of(offset), table->wide || beyond_keys(offset))
               : -1;
}

#endif
