/* Divides a large island among workers. The division depends only on the island, never on the number of workers.
 *
 * The bodies are cut into parts by place. The first phase has the links within each part. A link between two parts
 * belongs to the lower one, and goes into the first phase in which no other part has claimed its bodies. */
#include "bodies/solver.h"

#include <string.h>

enum { CUTS = 4, BINS = 64, UNCLAIMED = VXP_PARTS };
_Static_assert(CUTS *CUTS == VXP_PARTS, "each strip is cut as often as the whole");

static uint32_t bin_of(vxp_vec3 center, vxp_bounds bounds, int axis) {
    const float low = vxp_component(bounds.min, axis), size = vxp_component(bounds.max, axis) - low;
    const float bin = size > 0.0f ? (vxp_component(center, axis) - low) / size * BINS : 0.0f;
    return (uint32_t)VXP_MIN(bin, BINS - 1);
}

/* Turns the counts of bins into the numbers of CUTS runs with about equal sums. */
static void cut_evenly(uint32_t bins[BINS]) {
    uint64_t total = 1, passed = 0;
    for (int i = 0; i < BINS; i++) {
        total += bins[i];
    }
    for (int i = 0; i < BINS; i++) {
        const uint32_t count = bins[i];
        bins[i] = (uint32_t)((passed + count / 2) * CUTS / total);
        passed += count;
    }
}

/* Strips along the island's longest axis, each cut along its second longest, with about equal numbers of rows. */
static void find_parts(const vxp_bodies *bodies, const vxp_body_island *island, uint32_t *parts) {
    vxp_body_state *const *members = bodies->members.items;
    const vxp_link *links = &bodies->links.items[island->first_link];
    const uint32_t first = island->first_body, end = first + island->body_count;
    vxp_bounds bounds = vxp_bounds_none();
    for (uint32_t slot = first; slot < end; slot++) {
        bounds = vxp_bounds_include(bounds, members[slot]->center);
    }
    const vxp_vec3 size = vxp_sub(bounds.max, bounds.min);
    const int longest = vxp_largest_axis(size),
              second = vxp_largest_axis(vxp_sub(size, vxp_unit_vector(longest, INFINITY)));
    for (uint32_t slot = first; slot < end; slot++) {
        parts[slot] =
            bin_of(members[slot]->center, bounds, longest) * BINS + bin_of(members[slot]->center, bounds, second);
    }
    uint32_t strips[BINS] = {0}, across[CUTS][BINS] = {{0}};
    for (uint32_t i = 0; i < island->link_count; i++) {
        strips[parts[links[i].slots[0]] / BINS] += links[i].row_count;
    }
    cut_evenly(strips);
    for (uint32_t i = 0; i < island->link_count; i++) {
        const uint32_t bins = parts[links[i].slots[0]];
        across[strips[bins / BINS]][bins % BINS] += links[i].row_count;
    }
    for (int strip = 0; strip < CUTS; strip++) {
        cut_evenly(across[strip]);
    }
    for (uint32_t slot = first; slot < end; slot++) {
        const uint32_t strip = strips[parts[slot] / BINS];
        parts[slot] = strip * CUTS + across[strip][parts[slot] % BINS];
    }
}

/* Returns the phase times VXP_PARTS, plus the part. `claims` has each phase's claims on `stride` bodies. */
static uint32_t choose_task(const vxp_link *link, uint32_t *claims, size_t stride) {
    const uint32_t a = link->slots[0], b = link->slots[1] != VXP_NO_INSTANCE ? link->slots[1] : a;
    const uint32_t part = VXP_MIN(claims[a], claims[b]);
    for (uint32_t phase = 0; phase < VXP_PHASES - 1; phase++, claims += stride) {
        if ((claims[a] == part || claims[a] == UNCLAIMED) && (claims[b] == part || claims[b] == UNCLAIMED)) {
            claims[a] = claims[b] = part;
            return phase * VXP_PARTS + part;
        }
    }
    return (VXP_PHASES - 1) * VXP_PARTS;
}

void vxp_partition_island(vxp_bodies *bodies, const vxp_body_island *island, vxp_partition *partition) {
    const size_t stride = bodies->awake.count;
    uint32_t *claims = bodies->numbers.items, *tasks = claims + VXP_PHASES * stride;
    find_parts(bodies, island, claims);
    for (size_t phase = 1; phase < VXP_PHASES - 1; phase++) {
        for (uint32_t i = 0; i < island->body_count; i++) {
            claims[phase * stride + island->first_body + i] = UNCLAIMED;
        }
    }
    vxp_link *links = &bodies->links.items[island->first_link], *unsorted = bodies->unsorted_links.items;
    uint32_t next[VXP_PHASES * VXP_PARTS] = {0};
    for (uint32_t i = 0; i < island->link_count; i++) {
        tasks[i] = choose_task(&links[i], claims, stride);
        next[tasks[i]]++;
    }
    partition->starts[0] = island->first_link;
    for (int task = 0; task < VXP_PHASES * VXP_PARTS; task++) {
        partition->starts[task + 1] = partition->starts[task] + next[task];
        next[task] = partition->starts[task];
    }
    memcpy(unsorted, links, island->link_count * sizeof *links);
    for (uint32_t i = 0; i < island->link_count; i++) {
        bodies->links.items[next[tasks[i]]++] = unsorted[i];
    }
}
