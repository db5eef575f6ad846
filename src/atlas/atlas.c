/* The atlas's life, and the order of a sync. */
#include "atlas/state.h"

#include "base/assert.h"
#include "base/check.h"
#include "base/memory.h"
#include "base/stages.h"
#include "gpu/timers.h"

#define FOR_A_TICK (-1.0f)

/* A log keeps this many entries for each instance, and at least the minimum: all of a step with a few ticks. */
#define LOGGED_AN_INSTANCE 8u
#define MIN_LOGGED 1024u

static const struct {
    const char *what;
    vxp_texture_format format;
    uint32_t first_texels;
} layouts[ATLAS_TEXTURES] = {
    [ATLAS_NODES] = {"the atlas's nodes", VXP_FORMAT_RGBA32UI, 1u << 12},
    [ATLAS_INSTANCES] = {"the atlas's instances", VXP_FORMAT_RGBA32UI, 1u << 13},
    [ATLAS_TABLES] = {"the atlas's tables", VXP_FORMAT_RG32UI, 1u << 16},
    [ATLAS_RECORDS] = {"the atlas's bricks", VXP_FORMAT_R32UI, 1u << 18},
};

static vxp_result set_up(vxp_world *world, vxp_atlas *atlas) {
    atlas->world = world;
    for (size_t i = 0; i < ATLAS_TEXTURES; i++) {
        atlas->heaps[i].what = layouts[i].what;
        atlas->heaps[i].format = layouts[i].format;
        VXP_TRY(vxp_heap_reserve(world, &atlas->heaps[i], layouts[i].first_texels));
    }
    const vxp_result ordered = vxp_kernel_order(world->gpu, "atlas/copy_field.comp", "", &atlas->copy_field);
    return vxp_kernel_await(world->gpu, ordered == VXP_OK ? vxp_batch_create(atlas) : ordered);
}

vxp_result vxp_atlas_require(vxp_world *world) {
    if (world->atlas != NULL) {
        return VXP_OK;
    }
    world->atlas = vxp_allocate(world, 1, sizeof *world->atlas);
    if (world->atlas == NULL) {
        return VXP_ERROR_MEMORY;
    }
    const vxp_result result = set_up(world, world->atlas);
    if (result != VXP_OK) {
        vxp_atlas_destroy(world);
    }
    return result;
}

void vxp_atlas_destroy(vxp_world *world) {
    vxp_atlas *atlas = world->atlas;
    if (atlas == NULL) {
        return;
    }
    for (size_t i = 0; i < atlas->instance_capacity; i++) {
        const vxp_grid_copy *grid = &atlas->instances[i].grid;
        for (size_t page = 0; page < vxp_grid_cells(grid->page_grid); page++) {
            vxp_release(world, grid->pages[page].bricks);
        }
        vxp_release(world, grid->pages);
    }
    for (size_t i = 0; i < ATLAS_TEXTURES; i++) {
        vxp_heap_destroy(world, &atlas->heaps[i]);
    }
    vxp_batch_destroy(atlas);
    vxp_disturbances_release(world, &atlas->tick_log);
    vxp_disturbances_release(world, &atlas->picture_log);
    vxp_release(world, atlas->instances);
    vxp_release(world, atlas->listed);
    vxp_release(world, atlas);
    world->atlas = NULL;
}

void vxp_atlas_note_overflow(vxp_atlas *atlas, vxp_instance_copy *copy) {
    if (copy != NULL) {
        copy->is_incomplete = true;
    }
    atlas->overflows++;
    if (atlas->retry_in <= atlas->syncs) {
        /* Each retry that fails doubles the wait, so that a world that cannot fit is not slowed down as well. */
        atlas->retry_interval = VXP_MAX(2 * atlas->retry_interval, 1);
        atlas->retry_in = atlas->syncs + atlas->retry_interval;
    }
}

static vxp_result make_room_for_scene(vxp_atlas *atlas) {
    vxp_world *world = atlas->world;
    const vxp_scene *scene = world->scene;
    const uint64_t logged = VXP_MAX((uint64_t)scene->count * LOGGED_AN_INSTANCE, MIN_LOGGED);
    VXP_TRY(vxp_disturbances_reserve(world, &atlas->tick_log, logged));
    VXP_TRY(vxp_disturbances_reserve(world, &atlas->picture_log, logged));
    VXP_TRY(vxp_reserve(world, &atlas->instances, &atlas->instance_capacity, scene->count, sizeof *atlas->instances));
    VXP_TRY(vxp_heap_reserve(world, &atlas->heaps[ATLAS_INSTANCES], (uint64_t)scene->count * INSTANCE_TEXELS));
    return vxp_heap_reserve(world, &atlas->heaps[ATLAS_NODES], (uint64_t)scene->tree.count * NODE_TEXELS);
}

static void copy_scene(vxp_atlas *atlas, float blend) {
    vxp_scene *scene = atlas->world->scene;
    if (atlas->has_scene) {
        for (uint32_t i = 0; i < scene->changed_count; i++) {
            vxp_atlas_update_instance(atlas, scene->changed[i], blend);
        }
        for (uint32_t i = 0; blend != FOR_A_TICK && i < scene->moving_count; i++) {
            if (scene->instances[scene->moving[i]].changes == 0) {
                vxp_atlas_update_instance(atlas, scene->moving[i], blend);
            }
        }
        for (uint32_t i = 0; i < scene->tree.changed_count; i++) {
            vxp_atlas_write_node(atlas, scene->tree.changed[i]);
        }
    } else {
        for (uint32_t i = 0; i < scene->count; i++) {
            vxp_atlas_update_instance(atlas, i, blend);
        }
        for (uint32_t i = 0; i < scene->tree.count; i++) {
            vxp_atlas_write_node(atlas, i);
        }
    }
    vxp_scene_clear_changes(scene);
    vxp_bvh_clear_changes(&scene->tree);
    atlas->has_scene = true;
}

static void copy_cells(vxp_atlas *atlas) {
    const vxp_world *world = atlas->world;
    for (const vxp_terrain_state *terrain = NULL;
         (terrain = vxp_next_changed_terrain(world, terrain, atlas->cursor));) {
        vxp_instance_copy *copy = &atlas->instances[terrain->instance];
        if (copy->grid.directory != 0 && copy->added_in != atlas->syncs &&
            !vxp_atlas_update_terrain(atlas, copy, terrain, false)) {
            vxp_atlas_note_overflow(atlas, copy);
        }
        if (VXP_VALIDATE) {
            vxp_grid_copy_validate(atlas, &copy->grid);
        }
    }
    atlas->cursor = world->revision;
}

/* Tries again what found no room in an earlier sync. */
static void retry(vxp_atlas *atlas, float blend) {
    const vxp_scene *scene = atlas->world->scene;
    vxp_batch_send(atlas);
    for (uint32_t i = 0; i < scene->count; i++) {
        vxp_instance_copy *copy = &atlas->instances[i];
        if (!copy->is_incomplete) {
            continue;
        }
        copy->is_incomplete = false;
        if (copy->grid.directory == 0) {
            vxp_atlas_update_instance(atlas, i, blend);
        } else if (!vxp_atlas_update_terrain(atlas, copy, scene->instances[i].desc.object, true)) {
            vxp_atlas_note_overflow(atlas, copy);
        }
    }
    if (atlas->retry_in <= atlas->syncs) {
        atlas->retry_interval = 0;
    }
}

static void sync(vxp_world *world, float blend) {
    vxp_atlas *atlas = world->atlas;
    if (atlas == NULL) {
        return;
    }
    const vxp_scene *scene = world->scene;
    const bool is_retrying = ++atlas->syncs == atlas->retry_in;
    const bool has_changes = scene->changed_count > 0 || scene->tree.changed_count > 0 ||
                             atlas->cursor != world->revision || (blend != FOR_A_TICK && scene->moving_count > 0);
    if (atlas->has_scene && !has_changes && !is_retrying) {
        return;
    }
    for (size_t i = 0; is_retrying && i < ATLAS_TEXTURES; i++) {
        atlas->heaps[i].is_full = false;
    }
    const vxp_stage stage = VXP_STAGE_BEGIN(world, uploads);
    vxp_timer_start(world->gpu, VXP_PASS(field));
    if (make_room_for_scene(atlas) == VXP_OK) {
        copy_scene(atlas, blend);
        copy_cells(atlas);
        if (is_retrying) {
            retry(atlas, blend);
        }
        vxp_batch_send(atlas);
    } else {
        atlas->has_scene = false;
        vxp_atlas_note_overflow(atlas, NULL);
    }
    vxp_timer_stop(world->gpu);
    vxp_stage_end(world, stage);
}

void vxp_atlas_sync(vxp_world *world) {
    sync(world, FOR_A_TICK);
}

void vxp_atlas_sync_for_drawing(vxp_world *world, float blend) {
    sync(world, blend);
}

uint32_t vxp_atlas_bind(const vxp_atlas *atlas, vxp_dispatch *dispatch) {
    for (size_t i = 0; i < ATLAS_TEXTURES; i++) {
        dispatch->textures[ATLAS_FIRST_UNIT + i] = atlas->heaps[i].texture;
    }
    return atlas->has_scene ? atlas->world->scene->tree.root & NO_NODE : NO_NODE;
}

const vxp_disturbance_log *vxp_atlas_tick_log(const vxp_atlas *atlas) {
    return &atlas->tick_log;
}

const vxp_disturbance_log *vxp_atlas_picture_log(const vxp_atlas *atlas) {
    return &atlas->picture_log;
}

uint64_t vxp_atlas_overflows(const vxp_atlas *atlas) {
    return atlas != NULL ? atlas->overflows : 0;
}
