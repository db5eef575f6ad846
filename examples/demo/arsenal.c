#include "demo/arsenal.h"

#include "demo/builder.h"
#include "demo/effects.h"

#include <stdlib.h>

#define RUBBLE_LIFE 30.0f
#define HAMMER_REACH 3.5f
#define HAMMER_RADIUS 0.4f
#define HAMMER_POWER 130 /* It breaks concrete, but not steel. */
#define HAMMER_IMPULSE 900.0f
#define HAMMER_SPEED 5.0f /* The most that it gives to a light body. */
#define ROCKET_SPEED 45.0f
#define ROCKET_SECONDS 5.0f
#define ROCKET_RADIUS 1.5f
#define CHARGE_REACH 8.0f
#define CHARGE_RADIUS 1.5f
#define CHARGE_SIZE 0.3f
#define CHARGE_INTERVAL 0.03f
#define FIRE_SECONDS 10.0f

enum { FIRST_CHARGE_KEY = 1000000, CHARGE_CASE = DEMO_LAMP };

bool demo_arsenal_create(demo_arsenal *arsenal, demo_app *demo) {
    static const uint32_t capacities[] = {[DEMO_LOW] = 1u << 13, [DEMO_MEDIUM] = 1u << 17, [DEMO_HIGH] = 1u << 19};
    vxp_material_desc glowing = vxp_material_desc_default();
    glowing.glow = 0.8f;
    arsenal->since_use = 1.0f;
    if (!demo_check(demo, vxp_material_set(demo->world, CHARGE_CASE, &glowing)) ||
        !demo_blaster_create(&arsenal->blaster, demo, capacities[demo->quality], demo->quality != DEMO_LOW)) {
        return false;
    }
    arsenal->blaster.throw_speed = 8.0f; /* The pushes of a row of charges add up. */
    size_t count = 0;
    vxp_terrain *terrains = demo_list_terrains(demo, &count);
    for (size_t i = 0; i < count; i++) {
        demo_blaster_take_damage(&arsenal->blaster, demo, terrains[i], RUBBLE_LIFE);
    }
    free(terrains);
    return demo->failure[0] == '\0';
}

static bool is_near_solid(demo_app *demo, vxp_vec3 point, float radius) {
    size_t count = 0;
    demo_check(demo,
               vxp_world_overlap(demo->world, (vxp_capsule){point, point, radius}, DEMO_SOLID_LAYER, NULL, 0, &count));
    return count > 0;
}

static void swing_hammer(const demo_arsenal *arsenal, demo_app *demo, demo_ray aim) {
    vxp_hit hit;
    if (!demo_hit_terrain(demo, aim, &hit) || hit.distance > HAMMER_REACH) {
        return;
    }
    vxp_body_info body;
    if (vxp_body_get_info(demo->world, hit.terrain, &body) == VXP_OK) {
        const vxp_vec3 impulse =
            demo_ray_point((demo_ray){.direction = aim.direction}, fminf(HAMMER_IMPULSE, HAMMER_SPEED * body.mass));
        demo_check(demo, vxp_body_apply_impulse(demo->world, hit.terrain, impulse, hit.point));
    }
    vxp_explosion_desc blow = vxp_explosion_desc_default();
    blow.center = hit.point;
    blow.radius = HAMMER_RADIUS;
    blow.power = HAMMER_POWER;
    blow.push_radius = 0.0f; /* So it has no flash. */
    blow.push_speed = 2.0f;
    blow.seed = (uint32_t)demo->frames;
    vxp_launch_desc chips = vxp_launch_desc_default();
    chips.pool = arsenal->blaster.rubble;
    chips.speed = (vxp_range){0.5f, 3.0f};
    vxp_world_edit_report report;
    if (demo_check(demo, vxp_world_explode(demo->world, &blow, DEMO_SOLID_LAYER, &chips, &report)) &&
        report.removed_cells == 0) {
        demo_emit_effect(demo, DEMO_SPARK, demo_ray_point(aim, hit.distance - 0.1f), 0.05f, 5.0f, 30.0f);
    }
}

/* A charge is shown by a terrain of its own, which a quick save keeps under its key. */
void demo_arsenal_place_charge(demo_arsenal *arsenal, demo_app *demo, vxp_vec3 position) {
    size_t slot = 0;
    while (slot < DEMO_MAX_CHARGES && arsenal->charges[slot].seconds_left > 0.0f) {
        slot++;
    }
    if (slot == DEMO_MAX_CHARGES) {
        return;
    }
    vxp_cell cells[4 * 4 * 4];
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        cells[i] = i / 4 % 4 == 2 ? (vxp_cell){255, 220, 90, CHARGE_CASE} : (vxp_cell){200, 30, 24, CHARGE_CASE};
    }
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){4, 4, 4};
    desc.cell_size = CHARGE_SIZE / 4.0f;
    desc.pose.position = demo_ray_point((demo_ray){position, {-1.0f, -1.0f, -1.0f}}, CHARGE_SIZE / 2.0f);
    desc.layers = DEMO_BACKDROP_LAYER;
    desc.key = FIRST_CHARGE_KEY + slot;
    vxp_terrain model;
    if (demo_check(demo, vxp_terrain_create(demo->world, &desc, &model)) &&
        demo_check(demo, vxp_terrain_write(demo->world, model, (vxp_region){.size = desc.size}, cells))) {
        arsenal->charges[slot] = (demo_charge){position, INFINITY};
    }
}

void demo_arsenal_use(demo_arsenal *arsenal, demo_app *demo, demo_ray aim) {
    vxp_hit hit;
    arsenal->since_use = 0.0f;
    if (arsenal->tool == DEMO_HAMMER) {
        swing_hammer(arsenal, demo, aim);
    } else if (arsenal->tool == DEMO_ROCKET) {
        demo_rocket *oldest = arsenal->rockets;
        for (demo_rocket *rocket = oldest; rocket < arsenal->rockets + DEMO_MAX_ROCKETS; rocket++) {
            oldest = rocket->seconds_left < oldest->seconds_left ? rocket : oldest;
        }
        *oldest = (demo_rocket){aim, ROCKET_SECONDS};
    } else if (demo_hit_terrain(demo, aim, &hit) && hit.distance < CHARGE_REACH) {
        demo_arsenal_place_charge(arsenal, demo, demo_ray_point((demo_ray){hit.point, hit.normal}, CHARGE_SIZE / 4.0f));
    }
}

void demo_arsenal_detonate(demo_arsenal *arsenal) {
    int order = 0;
    for (demo_charge *charge = arsenal->charges; charge < arsenal->charges + DEMO_MAX_CHARGES; charge++) {
        if (isinf(charge->seconds_left)) {
            charge->seconds_left = CHARGE_INTERVAL * (float)++order;
        }
    }
}

static void fly(demo_arsenal *arsenal, demo_app *demo, demo_rocket *rocket, float seconds) {
    const float way = ROCKET_SPEED * seconds;
    vxp_hit hit;
    if (demo_hit_terrain(demo, rocket->path, &hit) && hit.distance <= way) {
        rocket->seconds_left = 0.0f;
        demo_blast(&arsenal->blaster, demo, hit.point, ROCKET_RADIUS, RUBBLE_LIFE);
        /* The fire is on the floor of the crater. */
        if (demo_hit_terrain(demo, (demo_ray){hit.point, {0.0f, -1.0f, 0.0f}}, &hit)) {
            hit.point.y += 0.3f;
            arsenal->fires[arsenal->fires_lit++ % DEMO_MAX_FIRES] = (demo_fire){hit.point, FIRE_SECONDS};
        }
        return;
    }
    rocket->path.origin = demo_ray_point(rocket->path, way);
    rocket->seconds_left = fmaxf(rocket->seconds_left - seconds, 0.0f);
    /* The trail starts clear of the player's face. */
    if (rocket->seconds_left < ROCKET_SECONDS - 0.1f) {
        demo_emit_effect(demo, DEMO_FLAME, rocket->path.origin, 0.1f, 0.5f, 60.0f * seconds);
        demo_emit_effect(demo, DEMO_SPARK, rocket->path.origin, 0.1f, 3.0f, 200.0f * seconds);
    }
}

/* A charge whose wall is gone goes off too. */
static void watch_charge(demo_arsenal *arsenal, demo_app *demo, size_t slot, float seconds) {
    demo_charge *charge = &arsenal->charges[slot];
    const bool has_fallen = isinf(charge->seconds_left) && !is_near_solid(demo, charge->position, CHARGE_SIZE);
    charge->seconds_left = has_fallen ? 0.0f : fmaxf(charge->seconds_left - seconds, 0.0f);
    vxp_terrain model;
    if (charge->seconds_left == 0.0f &&
        demo_check(demo, vxp_world_find_terrain(demo->world, FIRST_CHARGE_KEY + slot, &model))) {
        demo_check(demo, vxp_terrain_destroy(demo->world, model));
        demo_blast(&arsenal->blaster, demo, charge->position, CHARGE_RADIUS, RUBBLE_LIFE);
    }
}

static float strength_of(const demo_fire *fire) {
    return fminf(fire->seconds_left / 3.0f, 1.0f);
}

static void burn(demo_app *demo, demo_fire *fire, float seconds) {
    const float amount = strength_of(fire) * seconds;
    demo_emit_effect(demo, DEMO_FLAME, fire->position, 0.35f, 0.8f, 90.0f * amount);
    demo_emit_effect(demo, DEMO_SMOKE, (vxp_vec3){fire->position.x, fire->position.y + 1.2f, fire->position.z}, 0.3f,
                     1.0f, 20.0f * amount);
    fire->seconds_left = is_near_solid(demo, fire->position, 0.8f) ? fmaxf(fire->seconds_left - seconds, 0.0f) : 0.0f;
}

void demo_arsenal_update(demo_arsenal *arsenal, demo_app *demo, float seconds) {
    arsenal->since_use += seconds;
    for (size_t i = 0; i < DEMO_MAX_ROCKETS; i++) {
        if (arsenal->rockets[i].seconds_left > 0.0f) {
            fly(arsenal, demo, &arsenal->rockets[i], seconds);
        }
    }
    for (size_t i = 0; i < DEMO_MAX_CHARGES; i++) {
        if (arsenal->charges[i].seconds_left > 0.0f) {
            watch_charge(arsenal, demo, i, seconds);
        }
    }
    for (size_t i = 0; i < DEMO_MAX_FIRES; i++) {
        if (arsenal->fires[i].seconds_left > 0.0f) {
            burn(demo, &arsenal->fires[i], seconds);
        }
    }
}

void demo_arsenal_shine(const demo_arsenal *arsenal, demo_app *demo) {
    for (const demo_rocket *rocket = arsenal->rockets; rocket < arsenal->rockets + DEMO_MAX_ROCKETS; rocket++) {
        if (rocket->seconds_left > 0.0f) {
            demo_shine(demo, demo_light(rocket->path.origin, 0xFFC080, 20.0f, 1.0f));
        }
    }
    for (const demo_fire *fire = arsenal->fires; fire < arsenal->fires + DEMO_MAX_FIRES; fire++) {
        if (fire->seconds_left > 0.0f) {
            const float flicker = 1.0f + 0.2f * sinf(13.0f * fire->seconds_left) * sinf(4.7f * fire->seconds_left);
            const vxp_vec3 middle = {fire->position.x, fire->position.y + 0.6f, fire->position.z};
            demo_shine(demo, demo_light(middle, 0xFF9A48, 14.0f * flicker * strength_of(fire), 0.8f));
        }
    }
}
