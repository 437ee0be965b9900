#include "core/cells.h"

#include "core/kernels/kernels.h"

#include <stdlib.h>

// A table that is mostly empty finds nearly every cell at the first try.
enum { SLOTS_PER_CELL = 8 };

void icp_cells_rehash(cell_table *table) {
    memset(table->slots, -1, table->slot_count * sizeof *table->slots);
    for (size_t i = 0; i < table->count; i++) {
        *find_slot(table, table->cells[i], hash_point(table->cells[i])) = (int32_t)i;
    }
}

static bool reserve(cell_table *table, size_t count) {
    if (count * SLOTS_PER_CELL <= table->slot_count) {
        return true;
    }
    size_t capacity = table->count < CELL_BATCH ? CELL_BATCH : 32 * (size_t)CELL_BATCH;
    while (capacity < count) {
        capacity *= 2;
    }
    icp_vector *cells = realloc(table->cells, capacity * sizeof *cells);
    table->cells = cells ? cells : table->cells;
    int32_t *slots = cells ? malloc(capacity * SLOTS_PER_CELL * sizeof *slots) : NULL;
    if (slots == NULL) {
        return false;
    }
    free(table->slots);
    table->slots = slots;
    table->slot_count = capacity * SLOTS_PER_CELL;
    icp_cells_rehash(table);
    return true;
}

// A scanner's points come in runs that share a cell, so only the first of each is looked up.
bool icp_cells_add(cell_table *table, const icp_vector *points, size_t count, double size,
                   int32_t *numbers) {
    if (!reserve(table, table->count + count)) {
        return false;
    }
    cell_batch batch;
    icp_choose_kernels()->find_cells(points, count, size, &batch);
    int32_t starts[CELL_BATCH + 1];
    int32_t runs = 0;
    for (size_t i = 0; i < count; i++) {
        starts[runs] = (int32_t)i;
        runs += batch.differs[i];
        numbers[i] = runs - 1;
    }
    int32_t found[CELL_BATCH];
    for (int32_t run = 0; run < runs; run++) {
        icp_vector cell = batch.cells[starts[run]];
        int32_t *slot = find_slot(table, cell, batch.hashes[starts[run]]);
        if (*slot < 0) {
            *slot = (int32_t)table->count;
            table->cells[table->count++] = cell;
        }
        found[run] = *slot;
    }
    for (size_t i = 0; i < count; i++) {
        numbers[i] = found[numbers[i]];
    }
    return true;
}

void icp_cells_free(cell_table *table) {
    free(table->cells);
    free(table->slots);
    *table = (cell_table){0};
}
