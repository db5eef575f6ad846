/* Blocks come in eight sizes for each power of two, so a block wastes an eighth of itself at the most, and one that is
 * given back serves the next request of about its size. */
#include "atlas/heap.h"

#include "base/assert.h"
#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"

#include "atlas/atlas_shared.h"

#define COLUMNS (1u << ATLAS_COLUMN_BITS)
#define ROWS (1u << ATLAS_ROW_BITS)
#define MAX_TEXELS ((uint64_t)2048 * ROWS * COLUMNS)

/* In texels. A smaller heap doubles, which makes growing rare. A larger one grows by a quarter, which wastes less. */
#define DOUBLING_LIMIT (1u << 23)

vxp_result vxp_heap_reserve(vxp_world *world, vxp_heap *heap, uint64_t texels) {
    if (texels <= heap->capacity) {
        return VXP_OK;
    }
    if (heap->is_full) {
        return VXP_ERROR_MEMORY;
    }
    heap->is_full = true;
    if (texels > MAX_TEXELS) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT, "%s have outgrown their texture; use fewer cells or colours",
                        heap->what);
    }
    const uint64_t grown = heap->capacity + (uint64_t)heap->capacity / (heap->capacity < DOUBLING_LIMIT ? 1 : 4);
    const uint32_t rows = vxp_divide_up((uint32_t)VXP_MAX(texels, VXP_MIN(grown, MAX_TEXELS)), COLUMNS);
    const vxp_ivec3 size = {COLUMNS, (int32_t)VXP_MIN(rows, ROWS), (int32_t)vxp_divide_up(rows, ROWS)};
    vxp_texture larger;
    VXP_TRY(vxp_texture_create(world->gpu, heap->what, VXP_TEXTURE_ARRAY, heap->format, size, &larger));
    if (heap->texture.name != 0) {
        vxp_texture_copy(world->gpu, larger, heap->texture);
        vxp_texture_destroy(world->gpu, &heap->texture);
    }
    heap->texture = larger;
    heap->capacity = COLUMNS * (uint32_t)size.y * (uint32_t)size.z;
    heap->is_full = false;
    return VXP_OK;
}

void vxp_heap_destroy(vxp_world *world, vxp_heap *heap) {
    vxp_texture_destroy(world->gpu, &heap->texture);
    for (size_t i = 0; i < VXP_HEAP_CLASSES; i++) {
        vxp_release(world, heap->free_blocks[i].addresses);
    }
}

typedef struct size_class {
    uint32_t index, texels;
} size_class;

static size_class class_of(uint32_t texels) {
    uint32_t shift = 0;
    while ((texels - 1) >> shift >= 16) {
        shift++;
    }
    const uint32_t steps = ((texels - 1) >> shift) + 1;
    return (size_class){shift * 8 + steps, steps << shift};
}

uint32_t vxp_heap_take(vxp_world *world, vxp_heap *heap, uint32_t texels) {
    const size_class size = class_of(texels);
    vxp_free_blocks *blocks = &heap->free_blocks[size.index];
    if (blocks->count > 0) {
        return blocks->addresses[--blocks->count];
    }
    const uint32_t address = VXP_MAX(heap->end, FIRST_ADDRESS);
    if (vxp_heap_reserve(world, heap, (uint64_t)address + size.texels) != VXP_OK) {
        return 0;
    }
    heap->end = address + size.texels;
    return address;
}

void vxp_heap_give_back(vxp_world *world, vxp_heap *heap, uint32_t address, uint32_t texels) {
    const size_class size = class_of(texels);
    VXP_ASSERT(address >= FIRST_ADDRESS && address + size.texels <= heap->end);
    vxp_free_blocks *blocks = &heap->free_blocks[size.index];
    /* A block that finds no room on its list goes unused. */
    if (vxp_reserve(world, &blocks->addresses, &blocks->capacity, blocks->count + 1, sizeof address) == VXP_OK) {
        blocks->addresses[blocks->count++] = address;
    }
}
