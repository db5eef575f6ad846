#include "world/damage/breakage.h"

#include "base/check.h"
#include "base/hash.h"
#include "structure/stress/stress.h"
#include "terrain/edit/fracture.h"

/* In cells: how far from a contact point its cell may be, since bodies go on moving in the tick of an impact. */
#define CONTACT_SEARCH 2

/* In fragments: a smaller zone cracks nothing, and a narrower body does not crack. */
#define MIN_ZONE 0.8f
#define MIN_BODY_WIDTH 1.4f

/* The middle of a zone shatters into debris, which leaves the fragments room to move. Its radius is this share of the
 * zone's, and at most this many fragments. */
#define SHATTERED_SHARE 0.45f
#define SHATTERED_FRAGMENTS 1.2f

vxp_ivec3 vxp_cell_behind(const vxp_terrain_state *terrain, vxp_vec3 point, vxp_vec3 inwards) {
    vxp_ivec3 best = {-1, -1, -1};
    const vxp_vec3 aim = vxp_add_scaled(point, inwards, 0.5f);
    if (vxp_largest(vxp_vec3_abs(aim)) > VXP_MAX_EDIT_REACH) {
        return best;
    }
    const vxp_ivec3 middle = {(int32_t)floorf(aim.x), (int32_t)floorf(aim.y),
                              terrain->is_2d ? 0 : (int32_t)floorf(aim.z)};
    if (vxp_terrain_is_solid(terrain, middle)) {
        return middle;
    }
    const vxp_region near = vxp_region_clip(vxp_region_grow((vxp_region){middle, {1, 1, 1}}, CONTACT_SEARCH),
                                            (vxp_region){.size = terrain->desc.size});
    float nearest = INFINITY;
    vxp_ivec3 cell = near.min;
    for (bool is_left = !vxp_region_is_empty(near); is_left; is_left = vxp_region_step(near, &cell)) {
        const vxp_vec3 apart = vxp_sub(vxp_add(vxp_to_vec3(cell), vxp_splat(0.5f)), aim);
        if (vxp_dot(apart, apart) < nearest && vxp_terrain_is_solid(terrain, cell)) {
            nearest = vxp_dot(apart, apart);
            best = cell;
        }
    }
    return best;
}

static vxp_victim find_victim(const vxp_world *world, vxp_terrain handle, vxp_vec3 point, vxp_vec3 inwards) {
    vxp_terrain_state *terrain = vxp_object_find(world, &vxp_terrain_kind, handle.id);
    vxp_victim side = {.terrain = terrain};
    if (terrain == NULL || terrain->desc.loose == VXP_LOOSE_STAY) {
        return side;
    }
    vxp_vec3 local = vxp_terrain_to_cells(terrain, point);
    local.z = terrain->is_2d ? 0.5f : local.z;
    side.cell = vxp_cell_behind(terrain, local, vxp_rotate(vxp_quat_inverse(terrain->desc.pose.rotation), inwards));
    if (vxp_grid_holds(terrain->desc.size, side.cell)) {
        const vxp_material_desc *material = &world->materials[vxp_terrain_cell(terrain, side.cell).material];
        side.material = vxp_least_strength(material) < VXP_UNBREAKABLE ? material : NULL;
        side.is_ground = terrain->structure != NULL && !terrain->desc.is_dynamic &&
                         vxp_is_ground(terrain->structure, terrain, vxp_block_of(side.cell));
    }
    return side;
}

vxp_breakage vxp_breakage_at(const vxp_world *world, const vxp_body_impact *contact) {
    return (vxp_breakage){
        .point = contact->point,
        .sides = {find_victim(world, contact->body, contact->point, contact->normal),
                  find_victim(world, contact->terrain, contact->point, vxp_scale(contact->normal, -1.0f))}};
}

void vxp_victim_suffer(vxp_victim *side, float crater, float zone) {
    const vxp_terrain_state *terrain = side->terrain;
    const float fragment = (float)vxp_fragment_cells(terrain, side->material), least_width = MIN_BODY_WIDTH * fragment;
    const float least_cells = least_width * least_width * (terrain->is_2d ? 1.0f : fragment / 2.0f);
    side->crater = crater >= VXP_MIN_CRATER ? fminf(crater, VXP_MAX_BREAK_RADIUS) : 0.0f;
    if (fragment > 0.0f && zone >= MIN_ZONE * fragment && (float)terrain->solid_cells > least_cells &&
        !side->is_ground) {
        side->zone = fminf(zone, VXP_MAX_BREAK_RADIUS);
        side->crater = fmaxf(side->crater, fminf(SHATTERED_SHARE * zone, SHATTERED_FRAGMENTS * fragment));
    }
}

static bool is_damaged(const vxp_victim *side) {
    return side->terrain != NULL && side->material != NULL && (side->crater > 0.0f || side->zone > 0.0f);
}

void vxp_breakages_offer(vxp_breakages *strongest, const vxp_breakage *found) {
    if (is_damaged(&found->sides[0]) || is_damaged(&found->sides[1])) {
        size_t place = strongest->count;
        for (; place > 0 && strongest->items[place - 1].energy < found->energy; place--) {
            strongest->items[place] = strongest->items[place - 1];
        }
        strongest->items[place] = *found;
        strongest->count = VXP_MIN(strongest->count + 1, VXP_MAX_BREAKAGES);
    }
}

/* `batch` has the strikes, which only the first edit of a breakage keeps. */
static vxp_result break_side(vxp_edit_batch batch, vxp_vec3 point, const vxp_victim *side) {
    vxp_world *world = batch.world;
    vxp_edit_job job = {.terrain = side->terrain};
    vxp_edit_desc crater = vxp_edit_desc_default();
    crater.position = point;
    crater.radius = side->crater * side->terrain->desc.cell_size;
    /* Softer material near the point goes too, and much harder material, such as steel in a brick wall, is spared. */
    crater.power = VXP_MIN(2u * side->material->hardness, VXP_MAX_POWER);
    VXP_TRY(vxp_edit_from_desc(world, side->terrain, &crater, &job.edit));
    const uint64_t seed = vxp_hash_mix(vxp_hash_mix(world->desc.seed, side->terrain->desc.key), world->tick);
    vxp_edit_add_fracture(world, side->terrain, &job.edit, side->zone, (uint32_t)seed);
    batch.jobs = &job;
    batch.count = 1;
    return vxp_inflict(
        &batch,
        (vxp_damage){.cause = VXP_DAMAGE_IMPACT, .point = point, .cell = vxp_terrain_cell(side->terrain, side->cell)});
}

static vxp_result break_both(vxp_world *world, const vxp_breakage *found) {
    vxp_edit_batch batch = {.world = world};
    for (int i = 0; i < 2 && found->returned_motion > 0.0f; i++) {
        const vxp_terrain_state *terrain = found->sides[i].terrain;
        if (terrain != NULL && terrain->desc.is_dynamic) {
            const vxp_velocities lost = vxp_bodies_lost_motion(world, terrain);
            batch.strikes[batch.strike_count++] = (vxp_strike){
                terrain,
                {vxp_scale(lost.linear, found->returned_motion), vxp_scale(lost.angular, found->returned_motion)}};
        }
    }
    for (int i = 0; i < 2; i++) {
        if (is_damaged(&found->sides[i])) {
            VXP_TRY(break_side(batch, found->point, &found->sides[i]));
            batch.strike_count = 0;
        }
    }
    return VXP_OK;
}

static bool shares_body(const vxp_breakage *a, const vxp_breakage *b) {
    bool shares = false;
    for (int i = 0; i < 4; i++) {
        const vxp_terrain_state *terrain = a->sides[i / 2].terrain;
        shares |= terrain != NULL && terrain->desc.is_dynamic && terrain == b->sides[i % 2].terrain;
    }
    return shares;
}

vxp_result vxp_break_at_contacts(vxp_world *world) {
    vxp_breakages strongest = {0};
    vxp_find_impacts(world, &strongest);
    vxp_find_crushing(world, &strongest);
    for (size_t i = 0; i < strongest.count; i++) {
        /* A body that has just broken is no longer the one that hit. */
        bool is_whole = true;
        for (size_t earlier = 0; earlier < i; earlier++) {
            is_whole &= !shares_body(&strongest.items[i], &strongest.items[earlier]);
        }
        if (is_whole) {
            VXP_TRY(break_both(world, &strongest.items[i]));
        }
    }
    return VXP_OK;
}
