#include "demo/blast.h"

#include "demo/effects.h"

bool demo_blaster_create(demo_blaster *blaster, demo_app *demo, uint32_t rubble_capacity, bool heaps) {
    vxp_terrain_info terrain;
    if (!demo_check(demo, vxp_terrain_get_info(demo->world, demo->terrain, &terrain))) {
        return false;
    }
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = rubble_capacity;
    pool.mask = DEMO_SOLID_LAYER | DEMO_WALKER_LAYER;
    pool.contacts = heaps;
    pool.contact_size = terrain.cell_size;
    blaster->rubble = demo_add_pool(demo, &pool);
    blaster->throw_speed = 17.0f;
    return blaster->rubble.id != 0;
}

static vxp_range life_range(float life) {
    return life == VXP_FOREVER ? (vxp_range){life, life} : (vxp_range){life, 1.3f * life};
}

bool demo_blaster_take_damage(const demo_blaster *blaster, demo_app *demo, vxp_terrain terrain, float life) {
    vxp_launch_desc rubble = vxp_launch_desc_default();
    rubble.pool = blaster->rubble;
    rubble.speed = (vxp_range){0.3f, 2.5f};
    rubble.scatter = 0.7f;
    rubble.life = life_range(life);
    return demo_check(demo, vxp_terrain_set_debris(demo->world, terrain, &rubble));
}

void demo_blast(const demo_blaster *blaster, demo_app *demo, vxp_vec3 center, float radius, float life) {
    /* The explosion nudges pieces. A harder push from below then throws the rubble alone. */
    vxp_explosion_desc explosion = vxp_explosion_desc_default();
    explosion.center = center;
    explosion.radius = radius;
    explosion.push_radius = 3.0f * radius;
    explosion.push_speed = 5.0f;
    explosion.seed = (uint32_t)demo->frames;
    vxp_launch_desc rubble = vxp_launch_desc_default();
    rubble.pool = blaster->rubble;
    rubble.speed = (vxp_range){0.0f, 0.5f};
    rubble.scatter = 1.0f;
    rubble.spin = (vxp_range){0.0f, 6.0f};
    rubble.life = life_range(life);
    demo_check(demo, vxp_world_explode(demo->world, &explosion, DEMO_SOLID_LAYER, &rubble, NULL));
    vxp_blast_desc push = vxp_blast_desc_default();
    push.center = (vxp_vec3){center.x, center.y - 0.45f * radius, center.z};
    push.radius = 1.7f * radius;
    push.speed = blaster->throw_speed;
    demo_check(demo, vxp_debris_blast(demo->world, &push));

    demo_emit_effect(demo, DEMO_FIREBALL, center, 0.5f * radius, 5.0f * radius, 16.0f * radius * radius);
    demo_emit_effect(demo, DEMO_SMOKE, center, 0.6f * radius, 2.0f * radius, 6.0f * radius * radius);
    demo_emit_effect(demo, DEMO_SPARK, center, 0.5f * radius, 16.0f, 80.0f * radius);
    demo->blasts++;
}
