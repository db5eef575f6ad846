/* The game's own bytes, which a world keeps only to put them in its snapshots. */
#include "base/check.h"
#include "base/memory.h"
#include "world/saves/parts.h"

#include <voxphys/snapshot.h>

#include <string.h>

static vxp_result copy_bytes(vxp_world *world, const void *bytes, size_t size, vxp_game_state *copy) {
    if (size > 0) {
        copy->bytes = vxp_allocate(world, size, 1);
        if (copy->bytes == NULL) {
            return VXP_ERROR_MEMORY;
        }
        memcpy(copy->bytes, bytes, size);
    }
    copy->size = size;
    return VXP_OK;
}

void vxp_game_state_put(const vxp_world *world, vxp_writer *writer) {
    vxp_put(writer, world->game_state.size, 8);
    for (size_t i = 0; i < world->game_state.size; i++) {
        vxp_put(writer, world->game_state.bytes[i], 1);
    }
}

vxp_result vxp_game_state_take(vxp_saved_world *saved, vxp_reader *reader) {
    const vxp_reader part = vxp_take_part(reader, vxp_take(reader, 8));
    return copy_bytes(saved->world, part.bytes, part.left, &saved->game_state);
}

void vxp_game_state_replace(vxp_world *world, vxp_game_state *state) {
    vxp_release(world, world->game_state.bytes);
    world->game_state = *state;
    *state = (vxp_game_state){0};
}

vxp_result vxp_world_set_game_state(vxp_world *world, const void *bytes, size_t size) {
    VXP_ENTER(world);
    VXP_REQUIRE(world, bytes != NULL || size == 0, "bytes must not be NULL unless size is 0");
    VXP_REQUIRE(world, size <= VXP_MAX_GAME_STATE_BYTES, "size is %zu, but the limit is %zu; save the rest separately",
                size, VXP_MAX_GAME_STATE_BYTES);
    vxp_game_state copy = {0};
    VXP_TRY(copy_bytes(world, bytes, size, &copy));
    vxp_game_state_replace(world, &copy);
    return VXP_OK;
}

vxp_result vxp_world_get_game_state(vxp_world *world, void *bytes, size_t capacity, size_t *size) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, size);
    const vxp_game_state state = world->game_state;
    if (bytes != NULL && state.size > 0) {
        VXP_REQUIRE(world, capacity >= state.size,
                    "capacity is %zu, but the game's state has %zu bytes; pass NULL for bytes to get the size",
                    capacity, state.size);
        memcpy(bytes, state.bytes, state.size);
    }
    *size = state.size;
    return VXP_OK;
}
