// Finds the surfaces that each moving sphere is up against, so that a heap presses on them within the solver.
#include "debris/collider_contact.glsl"
#include "debris/contacts/solver.glsl"
#include "debris/depth_contact.glsl"
#include "debris/terrain_contact.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = PLANES_SPHERES) readonly buffer Spheres { vec4 spheres[]; };
layout(std430, binding = PLANES_FREE_STEPS) buffer Steps { uvec4 steps[]; };
layout(std430, binding = PLANES_PLANES) writeonly buffer Planes { uvec2 planes[]; };
layout(std430, binding = PLANES_SLOTS) readonly buffer Slots { uint slots[]; };
layout(std430, binding = PLANES_MOTIONS) readonly buffer Motions { uvec4 motions[]; };
layout(std140, binding = TABLE_BINDING) uniform Table { PoolTable table; };

const float HARD_HIT = 10.0; // In gravity steps. Such hits are left to the move, which bounces and reports them.

uint plane_count = 0u;

void add_plane(vec3 move, vec3 normal, float gap, vec3 drift, uint material, bool is_depth) {
    if (plane_count < MAX_PLANES && dot(drift - move, normal) < HARD_HIT * gravity_step() + max(gap, 0.0) * float(drift != vec3(0.0))) {
        float friction = drift == vec3(0.0) ? params.friction * table.materials[material].x : 0.0;
        float least = dot(drift, normal) - max(gap, 0.0);
        planes[plane_index(THREAD_INDEX, plane_count++)] =
            uvec2(packSnorm2x16(octahedral_encode(direction_or(in_plane(normal), normal))),
                  packHalf2x16(vec2(least / params.contact_size, friction)) | uint(is_depth) << 31);
    }
}

void add_grid_planes(int slot, vec3 position, vec3 move, float half_size) {
    vec3 drift = grid_carried(slot, position);
    vec3 point = grid_point(slot, position + drift);
    float extent = half_size_in_cells(slot, half_size);
    for (int i = 0; i < (grid_is_2d(slot) ? 4 : 6); i++) {
        vec3 way = unit_axis(i < 2 ? 1 : i < 4 ? 0 : 2) * float((i & 1) * 2 - 1);
        ivec3 cell;
        float apart = feel(slot, point, way, extent * 1.8, cell);
        if (apart <= extent * 1.8) {
            add_plane(move, vxp_rotate(GRID(slot).rotation, -way), (apart - extent) * GRID(slot).position.w, drift,
                      grid_material(slot, cell), false);
        }
    }
}

void main() {
    uint sphere = THREAD_INDEX;
    if (sphere >= header.spheres.w) {
        return;
    }
    uvec4 own_step = steps[sphere];
    if ((own_step.w & STEP_STATIC) != 0u || (own_step.w & 0xFFu) == 0u) {
        return;
    }
    vec3 position = spheres[sphere].xyz;
    vec3 move = uintBitsToFloat(own_step.xyz);
    // Against surfaces a cube has its true size, which can be more than its sphere's.
    float half_size = size_of(motions[slots[sphere]].w) * 0.5;
    for (int slot = 0; slot < params.collider_count; slot++) {
        vec3 drift = collider_carried(slot, position);
        vec4 found = collider_distance(slot, position + drift);
        if (found.w < half_size * 1.8 + length(drift)) {
            add_plane(move, found.xyz, found.w - half_size, drift, uint(abs(COLLIDER.material)), false);
        }
    }
    for (int slot = 0; slot < params.grid_count; slot++) {
        if (grid_is_near(slot, position, half_size * 1.8)) {
            add_grid_planes(slot, position, move, half_size);
        }
    }
    for (int slot = 0; slot < params.view_count; slot++) {
        Sight sight = look_at(slot, position + down() * half_size);
        float height = dot(position - sight.point, sight.normal);
        if (sight.what == SEEN && height > -half_size && height < half_size * 1.8 &&
            is_on_surface(slot, position - sight.normal * height, half_size)) {
            add_plane(move, sight.normal, height - half_size, vec3(0.0), params.views[slot].material, true);
        }
    }
    if (plane_count != 0u) {
        steps[sphere].w = own_step.w | plane_count << PLANES_SHIFT;
    }
}
