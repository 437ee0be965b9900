#include "core/cells.h"

#include "core/kernels/kernels.h"

#include <stdlib.h>

enum { FEWEST_BITS = 8, USUAL_BITS = 13, LARGE_BITS = 16 }; // of the capacity, a power of two

void icp_cells_rehash(cell_table *table) {
    memset(table->slots, -1, sizeof *table->slots << table->slot_bits);
    for (size_t i = 0; i < table->count; i++) {
        table->keys[i] = key_of(subtract(table->cells[i], table->origin));
        *find_slot(table, &table->cells[i], table->keys[i], table->wide) = (int32_t)i;
    }
}

static bool reserve(cell_table *table, size_t count) {
    if (table->capacity > 0 && count <= table->capacity) {
        return true;
    }
    int bits = table->count < CELL_BATCH ? FEWEST_BITS : USUAL_BITS;
    while ((size_t)1 << bits < count) {
        bits++;
    }
    // A table that is mostly empty finds nearly every cell at the first try. A large one is slow
    // anyway, and should not be wasteful too.
    int slot_bits = bits + (bits <= LARGE_BITS ? 3 : 1);
    slot_bits = slot_bits < table->slot_bits ? table->slot_bits : slot_bits;
    icp_vector *cells = realloc(table->cells, sizeof *cells << bits);
    table->cells = cells ? cells : table->cells;
    uint64_t *keys = realloc(table->keys, sizeof *keys << bits);
    table->keys = keys ? keys : table->keys;
    int32_t *slots = realloc(table->slots, sizeof *slots << slot_bits);
    table->slots = slots ? slots : table->slots;
    if (cells == NULL || keys == NULL || slots == NULL) {
        return false;
    }
    table->capacity = (size_t)1 << bits;
    table->slot_bits = slot_bits;
    icp_cells_rehash(table);
    return true;
}

bool icp_cells_add(cell_table *table, const icp_vector *points, size_t count, double size,
                   int32_t *numbers) {
    if (!reserve(table, table->count + count)) {
        return false;
    }
    if (table->count == 0 && count > 0) { // a wild point would round all offsets to the same
        icp_vector first = cell_of(points[0], size);
        table->origin = length(first) < 0x1p40 ? first : (icp_vector){0, 0, 0};
    }
    uint64_t keys[CELL_BATCH];
    table->wide |= icp_choose_kernels()->find_keys(points, count, size, table->origin, keys);
    cell_table local = *table; // which the compiler keeps in registers
    for (size_t i = 0; i < count; i++) {
        icp_vector cell = local.wide ? cell_of(points[i], size) : local.origin;
        int32_t *slot = find_slot(&local, &cell, keys[i], local.wide);
        if (*slot < 0) {
            *slot = (int32_t)local.count;
            local.cells[local.count] = cell_of(points[i], size);
            local.keys[local.count++] = keys[i];
        }
        numbers[i] = *slot;
    }
    table->count = local.count;
    return true;
}

void icp_cells_find(const cell_table *table, const icp_vector *points, size_t count, double size,
                    int32_t *numbers) {
    uint64_t keys[CELL_BATCH];
    bool wide =
        icp_choose_kernels()->find_keys(points, count, size, table->origin, keys) || table->wide;
    for (size_t i = 0; i < count; i++) {
        icp_vector cell = wide ? cell_of(points[i], size) : table->origin;
        numbers[i] = *find_slot(table, &cell, keys[i], wide);
    }
}

void icp_cells_free(cell_table *table) {
    free(table->cells);
    free(table->keys);
    free(table->slots);
    *table = (cell_table){0};
}
