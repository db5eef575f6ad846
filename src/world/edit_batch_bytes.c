/* A batch of edits as bytes. docs/save-formats.md gives the format. */
#include "base/check.h"
#include "scene/terrains.h"
#include "terrain/format/edit_bytes.h"
#include "world/edit_batch.h"

static const vxp_format world_edit_format = {"serialized world edit", "VXPX", 1};

static void put_batch(vxp_writer *writer, const void *subject) {
    const vxp_edit_batch *batch = subject;
    vxp_put_vec3(writer, batch->push.center);
    vxp_put_float(writer, batch->push.radius);
    vxp_put_float(writer, batch->push.speed);
    vxp_put(writer, batch->push.body_mask, 8);
    vxp_put(writer, batch->count, 4);
    for (size_t i = 0; i < batch->count; i++) {
        const vxp_edit_job *job = &batch->jobs[i];
        vxp_writer counter = {0};
        vxp_put_edit(&counter, job->terrain, &job->edit);
        vxp_put(writer, job->terrain->desc.key, 8);
        vxp_put(writer, job->edit.is_damage, 1);
        vxp_put(writer, counter.size, 4);
        vxp_put_edit(writer, job->terrain, &job->edit);
    }
    vxp_put(writer, batch->strike_count, 1);
    for (size_t i = 0; i < batch->strike_count; i++) {
        vxp_put(writer, batch->strikes[i].body->desc.key, 8);
        vxp_put_vec3(writer, batch->strikes[i].motion.linear);
        vxp_put_vec3(writer, batch->strikes[i].motion.angular);
    }
}

vxp_result vxp_batch_serialize(const vxp_edit_batch *batch, void *bytes, size_t capacity, size_t *size) {
    return vxp_serialize(batch->world, &world_edit_format, put_batch, batch, bytes, capacity, size);
}

/* `seen` has the keys so far, since a terrain can be planned only once. */
static vxp_result take_job(vxp_edit_batch *batch, vxp_reader *reader, vxp_map *seen) {
    vxp_world *world = batch->world;
    const uint64_t key = vxp_take(reader, 8);
    const bool is_damage = vxp_take_up_to(reader, 1, 1) != 0;
    vxp_reader payload = vxp_take_part(reader, vxp_take(reader, 4));
    reader->is_bad |= vxp_map_get(seen, key) != 0;
    if (reader->is_bad) {
        return VXP_OK;
    }
    vxp_terrain_state *terrain = vxp_scene_find_key(world, key);
    VXP_REQUIRE(
        world, terrain != NULL,
        "the edit names the terrain with key %llu, but this world has no such terrain; replay every edit, in order",
        (unsigned long long)key);
    VXP_TRY(vxp_map_set(world, seen, key, 1));
    VXP_TRY(vxp_batch_add_job(batch, terrain, &(vxp_edit){.is_damage = is_damage}));
    return vxp_take_edit(world, terrain, &payload, &batch->jobs[batch->count - 1].edit);
}

/* A strike on a terrain that this world lacks is left out, since it changes no cell. */
static void take_strikes(vxp_edit_batch *batch, vxp_reader *reader) {
    for (uint32_t left = vxp_take_up_to(reader, 1, VXP_MAX_STRIKES); left > 0; left--) {
        vxp_strike *strike = &batch->strikes[batch->strike_count];
        strike->body = vxp_scene_find_key(batch->world, vxp_take(reader, 8));
        strike->motion.linear = vxp_take_vec3(reader);
        strike->motion.angular = vxp_take_vec3(reader);
        reader->is_bad |= vxp_largest(vxp_vec3_max(vxp_vec3_abs(strike->motion.linear),
                                                   vxp_vec3_abs(strike->motion.angular))) > VXP_MAX_MAGNITUDE;
        batch->strike_count += strike->body != NULL;
    }
}

vxp_result vxp_batch_decode(vxp_edit_batch *batch, const void *bytes, size_t size) {
    vxp_world *world = batch->world;
    vxp_reader reader;
    VXP_TRY(vxp_open_envelope(world, &world_edit_format, bytes, size, &reader));
    vxp_push *push = &batch->push;
    push->center = vxp_take_vec3(&reader);
    push->radius = vxp_take_float_in(&reader, 0.0f, VXP_MAX_MAGNITUDE);
    push->speed = vxp_take_float_in(&reader, 0.0f, VXP_MAX_MAGNITUDE);
    push->body_mask = vxp_take(&reader, 8);
    reader.is_bad |= vxp_check_vec3(world, "center", push->center) != VXP_OK;
    vxp_map seen = {0};
    vxp_result result = VXP_OK;
    for (uint64_t left = vxp_take(&reader, 4); left > 0 && result == VXP_OK && !reader.is_bad; left--) {
        result = take_job(batch, &reader, &seen);
    }
    vxp_map_release(world, &seen);
    take_strikes(batch, &reader);
    return result == VXP_OK ? vxp_close_envelope(world, &world_edit_format, &reader) : result;
}
