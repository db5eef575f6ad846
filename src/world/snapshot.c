/* A snapshot of a whole world. Loading checks all of it before it changes anything. */
#include "terrain/format/snapshot.h"
#include "base/check.h"
#include "base/memory.h"
#include "debris/archive.h"
#include "debris/emitter.h"
#include "field/field.h"

#include <voxphys/snapshot.h>

static const vxp_format world_format = {"world snapshot", "VXPW", 2};

/* Parts of a tick and of a particle are saved in these units, from -1. */
#define FRACTION_UNIT 4503599627370496.0

static vxp_result check_pools(vxp_world *world) {
    const vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = vxp_object_next(world, &vxp_pool_kind, &cursor)) != NULL;) {
        VXP_TRY(vxp_gpu_require(world));
        VXP_TRY(vxp_surroundings_check(world, pool));
    }
    return VXP_OK;
}

static void put_fraction(vxp_writer *writer, double fraction) {
    vxp_put(writer, (uint64_t)((fraction + 1.0) * FRACTION_UNIT), 8);
}

static double take_fraction(vxp_reader *reader) {
    const double fraction = (double)vxp_take(reader, 8) / FRACTION_UNIT - 1.0;
    reader->is_bad |= fraction <= -0.001 || fraction >= 1.0;
    return fraction;
}

static vxp_result put_terrain(vxp_world *world, const vxp_terrain_state *terrain, vxp_writer *writer) {
    size_t size;
    VXP_TRY(vxp_snapshot_encode(world, terrain, NULL, 0, &size));
    vxp_put(writer, size, 8);
    writer->size += size;
    return writer->bytes != NULL ? vxp_snapshot_encode(world, terrain, writer->bytes + writer->size - size, size, &size)
                                 : VXP_OK;
}

static vxp_result put_world(vxp_world *world, vxp_writer *writer) {
    vxp_put(writer, world->tick, 8);
    put_fraction(writer, world->spare_ticks);
    vxp_put(writer, vxp_object_count(world, &vxp_terrain_kind), 4);
    vxp_put(writer, vxp_object_count(world, &vxp_emitter_kind), 4);
    vxp_put(writer, vxp_object_count(world, &vxp_pool_kind), 4);
    void *object;
    for (size_t cursor = 0; (object = vxp_object_next(world, &vxp_terrain_kind, &cursor)) != NULL;) {
        VXP_TRY(put_terrain(world, object, writer));
    }
    for (size_t cursor = 0; (object = vxp_object_next(world, &vxp_emitter_kind, &cursor)) != NULL;) {
        put_fraction(writer, ((const vxp_emitter_state *)object)->owed);
    }
    for (size_t cursor = 0; (object = vxp_object_next(world, &vxp_pool_kind, &cursor)) != NULL;) {
        VXP_TRY(vxp_pool_put_wait(world, object, writer));
    }
    return VXP_OK;
}

typedef struct saving {
    vxp_world *world;
    vxp_result *result;
} saving;

static void write_body(vxp_writer *writer, const void *subject) {
    const saving *save = subject;
    if (*save->result == VXP_OK) {
        *save->result = put_world(save->world, writer);
    }
}

vxp_result vxp_world_save_wait(vxp_world *world, void *bytes, size_t capacity, size_t *size) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, size);
    VXP_TRY(check_pools(world));
    const bool has_gpu = vxp_gpu_is_usable(world);
    if (has_gpu) {
        vxp_gpu_begin(world->gpu);
        vxp_field_sync_all(world);
    }
    vxp_result body = VXP_OK;
    const vxp_result result =
        vxp_serialize(world, &world_format, write_body, &(saving){world, &body}, bytes, capacity, size);
    if (has_gpu) {
        vxp_gpu_end(world->gpu);
    }
    return body != VXP_OK ? body : result;
}

typedef struct loaded_terrain {
    vxp_rewrite cells;
    vxp_pose pose;
} loaded_terrain;

typedef struct loading {
    uint64_t tick;
    double spare_ticks;
    loaded_terrain *terrains;
    size_t terrain_count;
    vxp_reader rest; /* The emitters and the pools. */
    u32x4 *scratch;
} loading;

static vxp_result check_count(vxp_world *world, vxp_reader *reader, const vxp_object_kind *kind) {
    const size_t saved = (size_t)vxp_take(reader, 4);
    VXP_REQUIRE(
        world, reader->is_bad || saved == vxp_object_count(world, kind),
        "the snapshot has %zu of the kind \"%s\" and the world has %zu; create the same objects, in the same order",
        saved, kind->name, vxp_object_count(world, kind));
    return VXP_OK;
}

static vxp_result decode_terrains(vxp_world *world, vxp_reader *reader, loading *load) {
    vxp_terrain_state *terrain;
    for (size_t cursor = 0;
         !reader->is_bad && (terrain = vxp_object_next(world, &vxp_terrain_kind, &cursor)) != NULL;) {
        const uint64_t size = vxp_take(reader, 8);
        reader->is_bad |= size > reader->left;
        if (!reader->is_bad) {
            vxp_snapshot snapshot;
            VXP_TRY(vxp_snapshot_open(world, reader->bytes, (size_t)size, &snapshot));
            VXP_REQUIRE(world, snapshot.desc.cell_size == terrain->desc.cell_size,
                        "terrain %zu of the snapshot has a cell_size of %g and the world's has %g; create it alike",
                        load->terrain_count, snapshot.desc.cell_size, terrain->desc.cell_size);
            loaded_terrain *loaded = &load->terrains[load->terrain_count++];
            *loaded = (loaded_terrain){{.world = world, .terrain = terrain}, snapshot.desc.pose};
            VXP_TRY(vxp_snapshot_read(&snapshot, &loaded->cells));
            reader->bytes += size;
            reader->left -= (size_t)size;
        }
    }
    return VXP_OK;
}

static vxp_result decode(vxp_world *world, const void *bytes, size_t size, loading *load) {
    vxp_reader reader;
    VXP_TRY(vxp_open_envelope(world, &world_format, bytes, size, &reader));
    load->tick = vxp_take(&reader, 8);
    load->spare_ticks = take_fraction(&reader);
    VXP_TRY(check_count(world, &reader, &vxp_terrain_kind));
    VXP_TRY(check_count(world, &reader, &vxp_emitter_kind));
    VXP_TRY(check_count(world, &reader, &vxp_pool_kind));
    load->terrains = vxp_allocate(world, vxp_object_count(world, &vxp_terrain_kind), sizeof *load->terrains);
    load->scratch = vxp_allocate(world, VXP_RESTORE_ITEMS, sizeof *load->scratch);
    if (load->terrains == NULL || load->scratch == NULL) {
        return VXP_ERROR_MEMORY;
    }
    VXP_TRY(decode_terrains(world, &reader, load));
    load->rest = reader;
    for (size_t left = vxp_object_count(world, &vxp_emitter_kind); left > 0; left--) {
        take_fraction(&reader);
    }
    vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = vxp_object_next(world, &vxp_pool_kind, &cursor)) != NULL;) {
        VXP_TRY(vxp_pool_check_archive(world, pool, &reader));
    }
    return vxp_close_envelope(world, &world_format, &reader);
}

static void commit(vxp_world *world, loading *load) {
    world->tick = load->tick;
    world->spare_ticks = load->spare_ticks;
    void *object;
    for (size_t cursor = 0, i = 0; (object = vxp_object_next(world, &vxp_terrain_kind, &cursor)) != NULL; i++) {
        const vxp_terrain_state *terrain = object;
        vxp_rewrite_finish(&load->terrains[i].cells, VXP_OK);
        vxp_scene_teleport(world->scene, terrain->instance, load->terrains[i].pose);
    }
    for (size_t cursor = 0; (object = vxp_object_next(world, &vxp_emitter_kind, &cursor)) != NULL;) {
        ((vxp_emitter_state *)object)->owed = take_fraction(&load->rest);
    }
    if (!vxp_gpu_is_usable(world)) {
        return;
    }
    vxp_gpu_begin(world->gpu);
    vxp_field_sync_all(world);
    for (size_t cursor = 0; (object = vxp_object_next(world, &vxp_pool_kind, &cursor)) != NULL;) {
        vxp_pool_restore(world, object, &load->rest, load->scratch);
    }
    vxp_gpu_end(world->gpu);
}

vxp_result vxp_world_restore(vxp_world *world, const void *bytes, size_t size) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, bytes);
    VXP_TRY(check_pools(world));
    loading load = {0};
    const vxp_result result = decode(world, bytes, size, &load);
    if (result == VXP_OK) {
        commit(world, &load);
    }
    for (size_t i = 0; i < load.terrain_count; i++) {
        vxp_rewrite_finish(&load.terrains[i].cells, result);
    }
    vxp_release(world, load.terrains);
    vxp_release(world, load.scratch);
    return result;
}
