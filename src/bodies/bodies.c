/* The life of bodies, and their mass. */
#include "base/assert.h"
#include "base/check.h"
#include "base/memory.h"
#include "bodies/state.h"
#include "terrain/cells/mass.h"

/* A tick reports at most this many events of a body: that it moved, fell asleep, and was removed. */
#define EVENTS_PER_BODY 3

vxp_result vxp_bodies_create(vxp_world *world) {
    world->bodies = vxp_allocate(world, 1, sizeof *world->bodies);
    if (world->bodies == NULL) {
        return VXP_ERROR_MEMORY;
    }
    world->scene->listener = vxp_bodies_hear;
    world->after_change = vxp_bodies_follow_edits;
    return vxp_plain_tiles_create(world, &world->bodies->plain_tiles);
}

void vxp_body_discard(vxp_world *world, vxp_body_state *saved) {
    if (saved != NULL) {
        vxp_release(world, saved->pairs);
        vxp_release(world, saved);
    }
}

void vxp_bodies_destroy(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    if (bodies == NULL) {
        return;
    }
    world->scene->listener = NULL;
    for (uint32_t index = 0; index < world->scene->count; index++) {
        vxp_shape_destroy(world, vxp_instance_at(world, index));
        vxp_body_discard(world, vxp_instance_at(world, index)->body);
    }
    for (size_t i = 0; i < bodies->spare.count; i++) {
        vxp_release(world, bodies->spare.items[i]);
    }
    void *const blocks[] = {bodies->all.items,
                            bodies->awake.items,
                            bodies->spare.items,
                            bodies->plain_tiles.empty,
                            bodies->plain_tiles.solid,
                            bodies->pending.events.items,
                            bodies->pending.impacts.items,
                            bodies->published.events.items,
                            bodies->published.impacts.items,
                            bodies->islands.items,
                            bodies->members.items,
                            bodies->links.items,
                            bodies->unsorted_links.items,
                            bodies->loads.items,
                            bodies->numbers.items,
                            bodies->solver_bodies.items,
                            bodies->rows.items,
                            bodies};
    for (size_t i = 0; i < VXP_COUNT_OF(blocks); i++) {
        vxp_release(world, blocks[i]);
    }
}

vxp_result vxp_bodies_reserve_events(vxp_world *world, size_t more_bodies) {
    vxp_bodies *bodies = world->bodies;
    return VXP_RESERVE(world, bodies->pending.events,
                       bodies->pending.events.count + more_bodies +
                           EVENTS_PER_BODY * (bodies->all.count + more_bodies));
}

vxp_result vxp_bodies_reserve(vxp_world *world, uint32_t more) {
    vxp_bodies *bodies = world->bodies;
    VXP_TRY(VXP_RESERVE(world, bodies->all, bodies->all.count + more));
    VXP_TRY(VXP_RESERVE(world, bodies->awake, bodies->all.count + more));
    VXP_TRY(VXP_RESERVE(world, bodies->spare, more));
    while (bodies->spare.count < more) {
        vxp_body_state *body = vxp_allocate(world, 1, sizeof *body);
        if (body == NULL) {
            return VXP_ERROR_MEMORY;
        }
        bodies->spare.items[bodies->spare.count++] = body;
    }
    return vxp_bodies_reserve_events(world, more);
}

/* The scaling is the transpose of the tensor's Cholesky factor, whose entries are named here by row and column. */
static vxp_inertia inertia_of(const vxp_mass *mass, bool is_2d) {
    const float *tensor = mass->inertia;
    vxp_inertia inertia = {.mass = mass->mass, .root_mass = sqrtf(mass->mass)};
    if (!(mass->mass > 0.0f && tensor[0] + tensor[4] + tensor[8] < INFINITY)) {
        return (vxp_inertia){0};
    }
    if (is_2d) {
        inertia.to_scaled.z.z = sqrtf(tensor[8]);
        inertia.from_scaled.z.z = 1.0f / inertia.to_scaled.z.z;
        return inertia;
    }
    /* Rounding must not make the tensor of a long thin rod singular. */
    const double least = 1.0e-6 * ((double)tensor[0] + tensor[4] + tensor[8]);
    const double xx = sqrt(tensor[0] + least), yx = tensor[1] / xx, zx = tensor[2] / xx;
    const double yy = sqrt(tensor[4] + least - yx * yx), zy = (tensor[5] - zx * yx) / yy;
    const double zz = sqrt(tensor[8] + least - zx * zx - zy * zy);
    inertia.to_scaled =
        (vxp_mat3){{(float)xx, 0.0f, 0.0f}, {(float)yx, (float)yy, 0.0f}, {(float)zx, (float)zy, (float)zz}};
    inertia.from_scaled =
        (vxp_mat3){{(float)(1.0 / xx), 0.0f, 0.0f},
                   {(float)(-yx / (xx * yy)), (float)(1.0 / yy), 0.0f},
                   {(float)((yx * zy - zx * yy) / (xx * yy * zz)), (float)(-zy / (yy * zz)), (float)(1.0 / zz)}};
    return inertia;
}

/* Takes the inertia, the pivot and the local bounds from the cells. */
void vxp_body_measure(vxp_world *world, vxp_body_state *body) {
    vxp_terrain_state *terrain = body->terrain;
    const vxp_mass mass = vxp_terrain_mass(world, terrain);
    const vxp_region solid =
        mass.cells > 0 ? vxp_terrain_solid_region(terrain) : (vxp_region){.size = terrain->desc.size};
    const vxp_bounds bounds = {vxp_scale(vxp_to_vec3(solid.min), terrain->desc.cell_size),
                               vxp_scale(vxp_to_vec3(vxp_region_end(solid)), terrain->desc.cell_size)};
    body->inertia = inertia_of(&mass, terrain->is_2d);
    vxp_scene_set_shape(world->scene, terrain->instance, bounds,
                        mass.cells > 0 ? mass.center : vxp_bounds_center(bounds));
}

/* The cells that remain go on as they were moving. */
void vxp_body_update_mass(vxp_world *world, vxp_body_state *body) {
    const vxp_vec3 pivot = vxp_body_instance(world, body)->desc.pivot;
    vxp_body_wake(world, body);
    vxp_body_measure(world, body);
    const vxp_vec3 shift = vxp_rotate(body->rotation, vxp_sub(vxp_body_instance(world, body)->desc.pivot, pivot));
    body->center = vxp_add(body->center, shift);
    body->linear_velocity = vxp_add(body->linear_velocity, vxp_cross(body->angular_velocity, shift));
    vxp_body_set_awake(world, body, body->inertia.mass > 0.0f);
    world->bodies->has_empty_piece |= body->is_piece && body->terrain->solid_cells == 0;
}

void vxp_body_take_pose(const vxp_world *world, vxp_body_state *body) {
    body->center = vxp_pose_apply(body->terrain->desc.pose, vxp_body_instance(world, body)->desc.pivot);
    body->rotation = body->terrain->desc.pose.rotation;
}

/* It is neither awake nor asleep afterwards. */
void vxp_body_link(vxp_world *world, vxp_body_state *body, vxp_terrain_state *terrain) {
    vxp_bodies *bodies = world->bodies;
    if (bodies->all.count == 0) {
        bodies->gravity = world->desc.gravity;
        bodies->material_revision = world->material_revision;
    }
    vxp_instance *instance = vxp_instance_at(world, terrain->instance);
    instance->body = body;
    bodies->piece_count += body->is_piece;
    terrain->desc.is_dynamic = true;
    body->terrain = terrain;
    body->order = instance->order;
    body->awake_at = VXP_NO_INSTANCE;
    body->all_at = (uint32_t)bodies->all.count;
    bodies->all.items[bodies->all.count++] = body;
}

/* It goes on at the velocity that the scene has for it. */
void vxp_bodies_add(vxp_world *world, vxp_terrain_state *terrain) {
    vxp_body_state *body = world->bodies->spare.items[--world->bodies->spare.count];
    vxp_body_link(world, body, terrain);
    vxp_body_measure(world, body);
    vxp_body_take_pose(world, body);
    vxp_motion motion = vxp_body_instance(world, body)->motion;
    body->linear_velocity = motion.linear_velocity;
    body->angular_velocity = motion.angular_velocity;
    vxp_body_limit_velocity(world, body);
    motion.step_pose = motion.tick_pose = motion.target;
    vxp_scene_set_motion(world->scene, terrain->instance, &motion);
    vxp_body_set_awake(world, body, body->inertia.mass > 0.0f);
}

void vxp_bodies_add_piece(vxp_world *world, vxp_terrain_state *piece, const vxp_terrain_state *parent) {
    vxp_bodies_report(world, VXP_BODY_APPEARED, piece);
    world->bodies->pending.events.items[world->bodies->pending.events.count - 1].parent.id = parent->id;
    if (!piece->desc.is_dynamic) {
        return;
    }
    vxp_bodies_add(world, piece);
    vxp_body_state *body = vxp_instance_at(world, piece->instance)->body;
    const vxp_body_state *source = vxp_instance_at(world, parent->instance)->body;
    body->is_piece = true;
    world->bodies->piece_count++;
    if (source != NULL) {
        body->linear_velocity = vxp_terrain_velocity_at(world, parent, body->center);
        body->angular_velocity = source->angular_velocity;
    }
}

void vxp_body_remove(vxp_world *world, vxp_body_state *body) {
    vxp_bodies *bodies = world->bodies;
    vxp_body_wake(world, body);
    vxp_body_set_awake(world, body, false);
    vxp_body_state *last = bodies->all.items[--bodies->all.count];
    bodies->all.items[body->all_at] = last;
    last->all_at = body->all_at;
    bodies->piece_count -= body->is_piece;
    vxp_body_instance(world, body)->body = NULL;
    body->terrain->desc.is_dynamic = false;
    vxp_body_discard(world, body);
}

vxp_vec3 vxp_terrain_velocity_at(const vxp_world *world, const vxp_terrain_state *terrain, vxp_vec3 point) {
    const vxp_instance *instance = vxp_instance_at(world, terrain->instance);
    const vxp_body_state *body = instance->body;
    if (body == NULL) {
        return vxp_instance_velocity_at(instance, point);
    }
    return vxp_add(body->linear_velocity, vxp_cross(body->angular_velocity, vxp_sub(point, body->center)));
}

void vxp_bodies_validate(const vxp_world *world) {
    const vxp_bodies *bodies = world->bodies;
    size_t awake = 0;
    for (size_t i = 0; i < bodies->all.count; i++) {
        const vxp_body_state *body = bodies->all.items[i];
        /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): only assertions read it. */
        const vxp_instance *instance = vxp_body_instance(world, body);
        /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): only assertions read it. */
        const bool is_awake = vxp_body_is_awake(body), is_asleep = body->next_asleep != NULL;
        VXP_ASSERT(body->all_at == i && instance->body == body && body->order == instance->order);
        VXP_ASSERT(instance->is_driven == is_awake && is_awake + is_asleep == (body->inertia.mass > 0.0f));
        VXP_ASSERT(!is_awake || bodies->awake.items[body->awake_at] == body);
        VXP_ASSERT(!is_asleep || body->next_asleep->island_order == body->island_order);
        VXP_ASSERT(isfinite(vxp_dot(body->center, body->linear_velocity) + vxp_length(body->angular_velocity)));
        for (uint32_t pair = 1; pair < body->pair_count; pair++) {
            VXP_ASSERT(body->pairs[pair - 1].other_order < body->pairs[pair].other_order);
        }
        awake += is_awake;
    }
    VXP_ASSERT(awake == bodies->awake.count);
}
