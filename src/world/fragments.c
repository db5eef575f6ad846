/* Throws the chunks of an explosion. The blast alone would press them into the solid behind them, where they would jam.
 * So each also gets a push along the mean of the open directions from it, which leads to the free surface. */
#include "base/hash.h"
#include "bodies/bodies.h"
#include "terrain/edit/fracture.h"
#include "world/edit_batch.h"

/* A direction is open if this many points along it are empty, which lie half of the zone's radius apart. */
#define OPEN_POINTS 3

/* The share of a chunk's speed that chance decides, and how far it turns the chunk's direction. */
#define SCATTER 0.4f

/* How fast a chunk turns, in radians while it flies the radius of the zone, at most. */
#define TUMBLING 3.0f

static float chance(uint64_t seed, uint64_t number) {
    return (float)(vxp_hash_mix(seed, number) >> 40) / (float)(1 << 24);
}

static bool is_open(const vxp_terrain_state *terrain, vxp_vec3 from, vxp_vec3 stride) {
    for (int point = 1; point <= OPEN_POINTS; point++) {
        const vxp_vec3 at = vxp_add_scaled(from, stride, (float)point);
        if (vxp_terrain_is_solid(terrain, (vxp_ivec3){(int32_t)floorf(at.x), (int32_t)floorf(at.y),
                                                      terrain->is_2d ? 0 : (int32_t)floorf(at.z)})) {
            return false;
        }
    }
    return true;
}

/* In the terrain's space. The directions are those to a cell's neighbours. In a thin wall, they are open to both sides,
 * and then those on the side of `lean` count. */
static vxp_vec3 find_exit_direction(const vxp_terrain_state *terrain, vxp_vec3 from, vxp_vec3 lean, float zone) {
    const vxp_region neighbours = {{-1, -1, terrain->is_2d ? 0 : -1}, {3, 3, terrain->is_2d ? 1 : 3}};
    vxp_vec3 sums[2] = {{0}};
    vxp_ivec3 step = neighbours.min;
    do {
        const vxp_vec3 direction = vxp_direction(vxp_to_vec3(step), (vxp_vec3){0});
        if (is_open(terrain, from, vxp_scale(direction, zone / 2.0f))) {
            const bool is_leaning = vxp_dot(direction, lean) > 0.0f;
            sums[is_leaning] = vxp_add(sums[is_leaning], direction);
        }
    } while (vxp_region_step(neighbours, &step));
    const vxp_vec3 all = vxp_add(sums[0], sums[1]);
    return vxp_direction(vxp_length(all) > 0.5f * vxp_length(sums[1]) ? all : sums[1], (vxp_vec3){0});
}

void vxp_throw_fragments(vxp_world *world, const vxp_edit_job *job) {
    const vxp_terrain_state *terrain = job->terrain;
    const vxp_edit *edit = &job->edit;
    if (!vxp_edit_is_fracture(edit) || edit->push_speed == 0.0f || terrain->desc.loose != VXP_LOOSE_FALL) {
        return;
    }
    const float cell = terrain->desc.cell_size, zone = (float)edit->fracture.zone / VXP_FIXED_CELL;
    for (size_t i = 0; i < terrain->pieces.count; i++) {
        const vxp_piece *piece = &terrain->pieces.pieces[i];
        const vxp_terrain_state *chunk = vxp_object_find(world, &vxp_terrain_kind, piece->terrain.id);
        const vxp_bounds bounds = vxp_instance_at(world, chunk->instance)->desc.local_bounds;
        const vxp_vec3 center = vxp_add_scaled(vxp_to_vec3(piece->offset), piece->center, 1.0f / cell);
        const vxp_vec3 outwards = vxp_sub(center, edit->center);
        /* What the blast has merely cut loose, such as the rest of a tower, is no chunk. */
        const float outer = (float)edit->radius / VXP_FIXED_CELL;
        if (vxp_largest(vxp_sub(bounds.max, bounds.min)) > outer * cell || vxp_length(outwards) > outer) {
            continue;
        }
        const uint64_t seed = vxp_hash_mix(edit->fracture.seed, chunk->desc.key);
        const vxp_vec3 stray = {chance(seed, 0) - 0.5f, chance(seed, 1) - 0.5f, chance(seed, 2) - 0.5f};
        const vxp_vec3 direction =
            vxp_add_scaled(find_exit_direction(terrain, center, vxp_add(outwards, stray), zone), stray, SCATTER);
        const float speed = edit->push_speed * (1.0f - SCATTER * chance(seed, 3));
        vxp_bodies_add_motion(world, chunk,
                              (vxp_velocities){vxp_rotate(piece->pose.rotation, vxp_scale(direction, speed)),
                                               vxp_scale(stray, TUMBLING * speed / (zone * cell))});
    }
}
