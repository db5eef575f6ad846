/* The dust of a body that lands hard. The air under the body is squeezed out, so each particle picks a point at which
 * the body meets the ground, goes outwards from there until it leaves the body, and flies on that way. */
#include "base/hash.h"
#include "bodies/bodies.h"
#include "debris/dust.h"
#include "gpu/timers.h"

/* The share of the stopped volume that counts as broken, for a landing at FULL_SPEED times the dust's landing speed.
 * A slower one raises less, by the square of its speed. */
#define BROKEN_SHARE 0.3
#define FULL_SPEED 3.0f
/* The most of the landing's speed that a particle gets along the ground, and the most of that which it gets upwards. */
#define SPEED_SHARE 0.9f
#define LIFT_SHARE 0.45f
/* How far a particle's direction strays from straight outwards, as a share of its length. */
#define DIRECTION_SPREAD 0.6f
/* Steps in search of the body's foot, of its edge, and of a cell for the colour. They bound the time of a particle. */
#define FOOT_STEPS 12
#define EDGE_STEPS 16
#define COLOR_STEPS 4
/* Particles that go to the GPU together, and the most of one tick, which bounds the time of a collapse. */
#define STATES_A_SEND 512u
#define MAX_STATES_A_TICK 2048u

typedef struct landing {
    const vxp_body_impact *impact;
    const vxp_terrain_state *body, *ground; /* The ground is NULL for a collider. */
    uint64_t random;
    vxp_vec3 center; /* Of the body. */
} landing;

typedef struct state_list {
    InitialState states[STATES_A_SEND];
    uint32_t count, sent;
} state_list;

static float next_random(landing *hit) {
    hit->random = vxp_hash_mix(hit->random, 1);
    return (float)(hit->random >> 40) / (float)(1 << 24);
}

static vxp_cell cell_at(const vxp_terrain_state *terrain, vxp_vec3 point) {
    vxp_vec3 at = vxp_terrain_to_cells(terrain, point);
    at.z = terrain->is_2d ? 0.0f : at.z;
    if (vxp_smallest(at) < 0.0f || vxp_smallest(vxp_sub(vxp_to_vec3(terrain->desc.size), at)) <= 0.0f) {
        return (vxp_cell){0};
    }
    return vxp_terrain_cell(terrain, (vxp_ivec3){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z});
}

/* The body's cell at the point of impact. The body may have bounced since, and a corner is easy to miss, so the search
 * also leans towards the body's centre. Failing that it is the ground's cell. */
static vxp_cell landed_cell(const landing *hit) {
    const vxp_body_impact *impact = hit->impact;
    const vxp_vec3 inwards = vxp_direction(vxp_sub(hit->center, impact->point), impact->normal);
    for (int step = 0; step < 3 * COLOR_STEPS; step++) {
        const bool is_ground = step >= 2 * COLOR_STEPS;
        const vxp_terrain_state *terrain = is_ground ? hit->ground : hit->body;
        const vxp_vec3 direction =
            step / COLOR_STEPS == 1 ? inwards : vxp_scale(impact->normal, is_ground ? -1.0f : 1.0f);
        if (terrain != NULL) {
            const float depth = ((float)(step % COLOR_STEPS) + 0.5f) * terrain->desc.cell_size;
            const vxp_cell cell = cell_at(terrain, vxp_add_scaled(impact->point, direction, depth));
            if (cell.material != 0) {
                return cell;
            }
        }
    }
    return (vxp_cell){160, 160, 160, impact->materials[0]};
}

static vxp_vec3 random_direction_along(landing *hit, bool is_2d) {
    const vxp_vec3 normal = hit->impact->normal;
    const vxp_vec3 helper =
        is_2d || fabsf(normal.z) < 0.7f ? (vxp_vec3){0.0f, 0.0f, 1.0f} : (vxp_vec3){1.0f, 0.0f, 0.0f};
    const vxp_vec3 across = vxp_direction(vxp_cross(normal, helper), helper);
    const float angle = next_random(hit) * 6.2831853f;
    if (is_2d) {
        return vxp_scale(across, cosf(angle) < 0.0f ? -1.0f : 1.0f);
    }
    return vxp_add_scaled(vxp_scale(across, cosf(angle)), vxp_cross(normal, across), sinf(angle));
}

static vxp_vec3 along_ground(const landing *hit, vxp_vec3 vector, bool is_2d) {
    vector.z = is_2d ? 0.0f : vector.z;
    return vxp_add_scaled(vector, hit->impact->normal, -vxp_dot(vector, hit->impact->normal));
}

/* A random point in the body at that height above the ground, since an impact names only one point of a flat landing.
 * A body that lands on a corner has few such points, and then it is the point of impact. */
static vxp_vec3 random_foot(landing *hit, float height, bool is_2d) {
    const vxp_vec3 above = vxp_add_scaled(hit->impact->point, hit->impact->normal, height);
    for (int step = 0; step < FOOT_STEPS; step++) {
        vxp_vec3 cell = vxp_to_vec3(hit->body->desc.size);
        cell.x *= next_random(hit);
        cell.y *= next_random(hit);
        cell.z *= next_random(hit);
        const vxp_vec3 foot =
            vxp_add(above, along_ground(hit, vxp_sub(vxp_terrain_to_world(hit->body, cell), above), is_2d));
        if (cell_at(hit->body, foot).material != 0) {
            return foot;
        }
    }
    return above;
}

/* False if the direction has no room. The steps grow, so that they cross a body of any size. */
static bool place_particle(const vxp_pool_state *pool, landing *hit, InitialState *initial) {
    const vxp_body_impact *impact = hit->impact;
    const float size = pool->dust.size;
    const bool is_2d = pool->desc.is_2d;
    vxp_vec3 at = random_foot(hit, size * (0.7f + next_random(hit)), is_2d);
    const vxp_vec3 any_direction = random_direction_along(hit, is_2d);
    const vxp_vec3 outwards = vxp_direction(along_ground(hit, vxp_sub(at, hit->center), is_2d), any_direction);
    const vxp_vec3 direction = vxp_direction(vxp_add_scaled(outwards, any_direction, DIRECTION_SPREAD), any_direction);
    float stride = size * (0.5f + next_random(hit));
    for (int step = 0; step < EDGE_STEPS; step++) {
        at = vxp_add_scaled(at, direction, stride);
        stride *= 1.25f;
        if (hit->ground != NULL && cell_at(hit->ground, at).material != 0) {
            return false;
        }
        if (cell_at(hit->body, at).material == 0) {
            const vxp_range own = pool->dust.speed;
            const float share = next_random(hit);
            const float speed = own.min + (own.max - own.min + SPEED_SHARE * impact->speed) * share;
            const float lift = LIFT_SHARE * next_random(hit) * next_random(hit);
            *initial = (InitialState){
                .x = at.x,
                .y = at.y,
                .z = at.z,
                .velocity = vxp_f32x4(vxp_scale(vxp_add_scaled(direction, impact->normal, lift), speed), 0.0f)};
            return true;
        }
    }
    return false;
}

static void send_states(vxp_world *world, vxp_pool_state *pool, state_list *list) {
    if (list->count == 0) {
        return;
    }
    const vxp_launch_desc launch = vxp_dust_launch(pool);
    EmitParams params = vxp_emit_params(world, pool);
    Batch *batch = &params.batches[params.batch_count++];
    *batch = vxp_launch_batch(world, &launch, (vxp_vec3){0});
    vxp_dust_set_sizes(pool, batch);
    batch->source = SOURCE_STATES;
    batch->given_parts = GIVEN_VELOCITY | GIVEN_CELL;
    batch->random_seed = vxp_pool_next_seed(world, pool);
    batch->end = params.count = list->count;
    vxp_timer_start(world->gpu, VXP_PASS(emit));
    vxp_buffer_write(world->gpu, pool->input, 0, list->count * sizeof(InitialState), list->states);
    vxp_pool_emit(world, pool, &params);
    vxp_timer_stop(world->gpu);
    list->sent += list->count;
    list->count = 0;
}

/* The volume of the body that the impact has stopped follows from its impulse. */
static uint32_t count_of(const vxp_world *world, const vxp_pool_state *pool, const landing *hit) {
    const vxp_body_impact *impact = hit->impact;
    const double cell = hit->body->desc.cell_size;
    const double whole = (double)hit->body->solid_cells * cell * cell * cell;
    const double stopped =
        fmin(impact->impulse / (impact->speed * world->materials[impact->materials[0]].density), whole);
    const double hardness = fmin(impact->speed / fmaxf(FULL_SPEED * pool->dust.landing_speed, impact->speed), 1.0);
    const double broken = fmax(stopped, 0.0) * BROKEN_SHARE * hardness * hardness;
    return vxp_dust_count(pool, hit->body->is_2d ? broken / cell : broken, hit->body->is_2d, hit->random);
}

static void raise_landing(vxp_world *world, vxp_pool_state *pool, landing *hit, state_list *list) {
    hit->center = vxp_pose_apply(hit->body->desc.pose, vxp_instance_at(world, hit->body->instance)->desc.pivot);
    const uint32_t wanted = count_of(world, pool, hit);
    const uint32_t count = VXP_MIN(wanted, MAX_STATES_A_TICK - list->sent - list->count);
    vxp_queue_count_unsent(pool, wanted - count);
    const vxp_cell cell = vxp_dust_color(pool, count > 0 ? landed_cell(hit) : (vxp_cell){0});
    for (uint32_t i = 0; i < count; i++) {
        InitialState *initial = &list->states[list->count];
        if (place_particle(pool, hit, initial)) {
            initial->cell = cell.r | (u32)cell.g << 8 | (u32)cell.b << 16 | (u32)cell.material << 24;
            list->count++;
        }
        if (list->count == VXP_MIN(STATES_A_SEND, pool->desc.capacity)) {
            send_states(world, pool, list);
        }
    }
}

void vxp_dust_raise_landings(vxp_world *world, vxp_pool_state *pool) {
    size_t count;
    const vxp_body_impact *impacts = vxp_bodies_tick_impacts(world, &count);
    state_list list;
    list.count = list.sent = 0;
    for (size_t i = 0; i < count; i++) {
        /* The tick may have removed either terrain since. */
        landing hit = {&impacts[i], vxp_object_find(world, &vxp_terrain_kind, impacts[i].body.id),
                       vxp_object_find(world, &vxp_terrain_kind, impacts[i].terrain.id),
                       .random = vxp_hash_mix(vxp_hash_mix(world->tick, world->desc.seed), i)};
        if (hit.body != NULL && impacts[i].speed > pool->dust.landing_speed && vxp_dust_comes_from(pool, hit.body)) {
            raise_landing(world, pool, &hit, &list);
        }
    }
    send_states(world, pool, &list);
}
