/* Groups the awake bodies and their contacts into islands, and chooses each island's substeps. */
#include "base/check.h"
#include "base/memory.h"
#include "bodies/state.h"

/* A column buckles when its load times the square of its height passes the stiffness of its contacts, which grows with
 * the square of the substeps. This is that load and height, in bodies, that one substep bears with a margin. */
#define BUCKLING_PER_SUBSTEP 48.0f

static uint32_t find_root(uint32_t *parents, uint32_t body) {
    while (parents[body] != body) {
        parents[body] = parents[parents[body]];
        body = parents[body];
    }
    return body;
}

/* Lists the pairs with contact points, and joins their bodies under the first of them. Until the islands
 * are laid out, a link's slots are places in the list of awake bodies. */
static vxp_result join_bodies(vxp_world *world, uint32_t *parents) {
    vxp_bodies *bodies = world->bodies;
    for (uint32_t i = 0; i < bodies->awake.count; i++) {
        parents[i] = i;
    }
    bodies->unsorted_links.count = 0;
    for (uint32_t i = 0; i < bodies->awake.count; i++) {
        vxp_body_state *body = bodies->awake.items[i];
        VXP_TRY(VXP_RESERVE(world, bodies->unsorted_links, bodies->unsorted_links.count + body->pair_count));
        for (uint32_t k = 0; k < body->pair_count; k++) {
            vxp_pair *pair = &body->pairs[k];
            if (pair->manifold.count == 0) {
                continue;
            }
            vxp_body_state *other = vxp_instance_at(world, pair->other)->body;
            bodies->unsorted_links.items[bodies->unsorted_links.count++] =
                (vxp_link){body, pair, {i, other != NULL ? other->awake_at : VXP_NO_INSTANCE}, pair->manifold.count, 0};
            if (other != NULL) {
                const uint32_t a = find_root(parents, i), b = find_root(parents, other->awake_at);
                parents[VXP_MAX(a, b)] = VXP_MIN(a, b);
            }
        }
    }
    return VXP_OK;
}

/* `island_of` and `slot_of` have an entry for each awake body. */
static void count_members(vxp_bodies *bodies, uint32_t *parents, uint32_t *island_of) {
    vxp_body_island *islands = bodies->islands.items;
    bodies->islands.count = 0;
    for (uint32_t i = 0; i < bodies->awake.count; i++) {
        const uint32_t root = find_root(parents, i);
        if (root == i) {
            island_of[i] = (uint32_t)bodies->islands.count;
            islands[bodies->islands.count++] = (vxp_body_island){0};
        }
        island_of[i] = island_of[root];
        islands[island_of[i]].body_count++;
    }
    for (size_t i = 0; i < bodies->unsorted_links.count; i++) {
        islands[island_of[bodies->unsorted_links.items[i].slots[0]]].link_count++;
    }
}

static void place_members(vxp_bodies *bodies, const uint32_t *island_of, uint32_t *slot_of) {
    vxp_body_island *islands = bodies->islands.items;
    uint32_t first_body = 0, first_link = 0;
    for (size_t i = 0; i < bodies->islands.count; i++) {
        const vxp_body_island counted = islands[i];
        islands[i] = (vxp_body_island){.first_body = first_body, .first_link = first_link};
        first_body += counted.body_count;
        first_link += counted.link_count;
    }
    for (size_t i = 0; i < bodies->awake.count; i++) {
        vxp_body_island *island = &islands[island_of[i]];
        slot_of[i] = island->first_body + island->body_count++;
        bodies->members.items[slot_of[i]] = bodies->awake.items[i];
    }
    for (size_t i = 0; i < bodies->unsorted_links.count; i++) {
        vxp_link link = bodies->unsorted_links.items[i];
        vxp_body_island *island = &islands[island_of[link.slots[0]]];
        link.slots[0] = slot_of[link.slots[0]];
        link.slots[1] = link.slots[1] != VXP_NO_INSTANCE ? slot_of[link.slots[1]] : VXP_NO_INSTANCE;
        bodies->links.items[island->first_link + island->link_count++] = link;
    }
    bodies->members.count = first_body;
    bodies->links.count = first_link;
}

/* It never takes fewer than in the last tick while the budget allows, since a change of stiffness shakes a stack. */
static uint32_t choose_substeps(const vxp_world *world, const vxp_body_island *island) {
    if (island->body_count == 1 || 2 * VXP_MIN_SUBSTEPS * island->link_count > VXP_SUBSTEP_BUDGET) {
        return VXP_MIN_SUBSTEPS;
    }
    const vxp_vec3 down = vxp_direction(world->desc.gravity, (vxp_vec3){0});
    float lightest = INFINITY, heaviest = 0.0f, lowest = INFINITY, highest = -INFINITY, smallest = INFINITY;
    uint32_t last = 0;
    for (uint32_t i = 0; i < island->body_count; i++) {
        const vxp_body_state *body = world->bodies->members.items[island->first_body + i];
        const float depth = vxp_dot(body->center, down), reach = vxp_body_instance(world, body)->reach;
        lightest = VXP_MIN(lightest, body->inertia.mass);
        heaviest = VXP_MAX(heaviest, body->inertia.mass);
        lowest = VXP_MIN(lowest, depth);
        highest = VXP_MAX(highest, depth);
        smallest = VXP_MIN(smallest, reach);
        last = VXP_MAX(last, body->substeps);
    }
    const float height = VXP_MIN(1.0f + (highest - lowest) / smallest, (float)island->body_count);
    const float buckling = (heaviest / lightest + height / 3.0f) * height * height;
    uint32_t substeps = VXP_MIN_SUBSTEPS;
    while ((substeps < last || BUCKLING_PER_SUBSTEP * (float)(substeps * substeps) < buckling) &&
           substeps < VXP_MAX_SUBSTEPS && 2 * substeps * island->link_count <= VXP_SUBSTEP_BUDGET) {
        substeps *= 2;
    }
    return substeps;
}

vxp_result vxp_islands_build(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    VXP_TRY(VXP_RESERVE(world, bodies->numbers, 2 * bodies->awake.count));
    VXP_TRY(VXP_RESERVE(world, bodies->members, bodies->awake.count));
    VXP_TRY(VXP_RESERVE(world, bodies->islands, bodies->awake.count));
    VXP_TRY(join_bodies(world, bodies->numbers.items));
    VXP_TRY(VXP_RESERVE(world, bodies->links, bodies->unsorted_links.count));
    uint32_t *island_of = bodies->numbers.items + bodies->awake.count;
    count_members(bodies, bodies->numbers.items, island_of);
    place_members(bodies, island_of, bodies->numbers.items);
    for (size_t i = 0; i < bodies->islands.count; i++) {
        bodies->islands.items[i].substeps = choose_substeps(world, &bodies->islands.items[i]);
    }
    return VXP_OK;
}
