/* The head of a world snapshot: time, the settings that affect results, and the materials. */
#include "base/check.h"
#include "base/material.h"
#include "bodies/bodies.h"
#include "world/saves/parts.h"

#include <string.h>

const vxp_format vxp_world_format = {"world snapshot", "VXPW", 2};

const vxp_part *const vxp_parts[VXP_PART_COUNT] = {&vxp_terrain_part, &vxp_collider_part, &vxp_force_part,
                                                   &vxp_pool_part, &vxp_emitter_part};

vxp_saved_head vxp_head_capture(const vxp_world *world) {
    vxp_saved_head head = {.tick = world->tick,
                           .spare_ticks = world->spare_ticks,
                           .tick_rate = world->desc.tick_rate,
                           .gravity = world->desc.gravity,
                           .seed = world->desc.seed,
                           .body_friction = world->desc.body_friction,
                           .body_restitution = world->desc.body_restitution,
                           .impact_speed = world->desc.impact_speed,
                           .max_bodies = world->desc.max_bodies,
                           .body_bounds_min = world->desc.body_bounds_min,
                           .body_bounds_max = world->desc.body_bounds_max,
                           .stress_work = world->desc.stress_work,
                           .next_order = world->scene->next_order,
                           .has_debris_objects = world->gpu != NULL};
    memcpy(head.materials, world->materials, sizeof head.materials);
    return head;
}

static void transfer_material(const vxp_transfer *io, vxp_material_desc *material) {
    material->hardness = (uint8_t)vxp_transfer_small(io, material->hardness, 1, UINT8_MAX);
    vxp_transfer_float(io, &material->density);
    vxp_transfer_float(io, &material->friction);
    vxp_transfer_float(io, &material->restitution);
    vxp_transfer_float(io, &material->glow);
    vxp_transfer_bool(io, &material->anchor);
    vxp_transfer_float(io, &material->tensile_strength);
    vxp_transfer_float(io, &material->compressive_strength);
    vxp_transfer_float(io, &material->shear_strength);
    vxp_transfer_float(io, &material->fragment_size);
}

static bool is_default(vxp_material_desc material) {
    uint8_t bytes[2][sizeof material] = {{0}};
    vxp_material_desc plain = vxp_material_desc_default();
    transfer_material(&(vxp_transfer){.writer = &(vxp_writer){.bytes = bytes[0]}}, &material);
    transfer_material(&(vxp_transfer){.writer = &(vxp_writer){.bytes = bytes[1]}}, &plain);
    return memcmp(bytes[0], bytes[1], sizeof material) == 0;
}

void vxp_head_transfer(const vxp_transfer *io, vxp_saved_head *head) {
    vxp_transfer_u64(io, &head->tick);
    vxp_transfer_fraction(io, &head->spare_ticks);
    vxp_transfer_float(io, &head->tick_rate);
    vxp_transfer_vec3(io, &head->gravity);
    vxp_transfer_u32(io, &head->seed);
    vxp_transfer_float(io, &head->body_friction);
    vxp_transfer_float(io, &head->body_restitution);
    vxp_transfer_float(io, &head->impact_speed);
    vxp_transfer_u32(io, &head->max_bodies);
    vxp_transfer_vec3(io, &head->body_bounds_min);
    vxp_transfer_vec3(io, &head->body_bounds_max);
    vxp_transfer_u32(io, &head->stress_work);
    vxp_transfer_u64(io, &head->next_order);
    vxp_transfer_bool(io, &head->has_debris_objects);
    vxp_transfer_bool(io, &head->has_particles);
    uint32_t last = VXP_MATERIAL_COUNT - 1;
    while (last > 0 && is_default(head->materials[last])) {
        last--;
    }
    last = vxp_transfer_small(io, last, 1, VXP_MATERIAL_COUNT - 1);
    for (uint32_t material = 1; material < VXP_MATERIAL_COUNT; material++) {
        if (material <= last) {
            transfer_material(io, &head->materials[material]);
        } else {
            head->materials[material] = vxp_material_desc_default();
        }
    }
}

static void set_body_settings(const vxp_saved_head *head, vxp_world_desc *desc) {
    desc->body_friction = head->body_friction;
    desc->body_restitution = head->body_restitution;
    desc->impact_speed = head->impact_speed;
    desc->max_bodies = head->max_bodies;
    desc->body_bounds_min = head->body_bounds_min;
    desc->body_bounds_max = head->body_bounds_max;
}

vxp_result vxp_head_check(vxp_world *world, const vxp_saved_head *head) {
    vxp_world_desc desc = world->desc;
    set_body_settings(head, &desc);
    VXP_TRY(vxp_check_body_settings(world, &desc));
    VXP_TRY(vxp_check_float(world, "tick_rate", head->tick_rate, VXP_MIN_TICK_RATE, VXP_MAX_TICK_RATE));
    VXP_TRY(vxp_check_vec3(world, "gravity", head->gravity));
    VXP_TRY(vxp_check_int(world, "stress_work", head->stress_work, VXP_MIN_STRESS_WORK, UINT32_MAX));
    VXP_REQUIRE(world, head->next_order <= INT64_MAX, "the count of instances would wrap around");
    for (int material = 1; material < VXP_MATERIAL_COUNT; material++) {
        VXP_TRY(vxp_material_check(world, &head->materials[material]));
    }
    return VXP_OK;
}

void vxp_head_apply(const vxp_saved_world *saved) {
    vxp_world *world = saved->world;
    const vxp_saved_head *head = &saved->head;
    world->tick = head->tick;
    world->spare_ticks = head->spare_ticks;
    if (saved->is_complete) {
        world->desc.tick_rate = head->tick_rate;
        world->desc.gravity = head->gravity;
        world->desc.seed = head->seed;
        world->desc.stress_work = head->stress_work;
        set_body_settings(head, &world->desc);
        memcpy(world->materials, head->materials, sizeof head->materials);
        world->material_revision++;
    }
}
