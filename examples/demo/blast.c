#include "demo/blast.h"

#include <string.h>

bool demo_blaster_create(demo_blaster *blaster, demo_app *demo, uint32_t rubble_capacity, uint32_t glowing_capacity) {
    vxp_terrain_info terrain;
    if (!demo_check(demo, vxp_terrain_get_info(demo->world, demo->terrain, &terrain))) {
        return false;
    }
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = glowing_capacity;
    pool.restitution = 0.45f;
    pool.friction = 0.4f;
    pool.drag = 0.35f;
    blaster->glowing = demo_add_pool(demo, &pool);
    pool = vxp_pool_desc_default();
    pool.capacity = rubble_capacity;
    pool.contacts = true;
    pool.contact_size = blaster->cell_size = terrain.cell_size;
    blaster->rubble = demo_add_pool(demo, &pool);

    const vxp_style_key spark_keys[] = {{0.0f, {1.0f, 1.0f, 0.9f}, 1.6f, 9.0f},
                                        {0.3f, {1.0f, 0.6f, 0.3f}, 1.0f, 5.0f},
                                        {1.0f, {0.8f, 0.15f, 0.05f}, 0.0f, 1.0f}};
    const vxp_style_key ember_keys[] = {{0.0f, {1.0f, 1.0f, 1.0f}, 0.92f, 0.0f},
                                        {0.025f, {1.0f, 0.9f, 0.8f}, 0.8f, 1.3f},
                                        {0.14f, {1.0f, 0.62f, 0.5f}, 0.95f, 0.1f},
                                        {1.0f, {1.0f, 0.45f, 0.4f}, 0.35f, 0.0f}};
    vxp_style_desc spark = vxp_style_desc_default();
    vxp_style_desc ember = vxp_style_desc_default();
    memcpy(spark.keys, spark_keys, sizeof spark_keys);
    memcpy(ember.keys, ember_keys, sizeof ember_keys);
    spark.key_count = COUNT_OF(spark_keys);
    ember.key_count = COUNT_OF(ember_keys);
    return demo_check(demo, vxp_pool_set_style(demo->world, blaster->glowing, DEMO_STYLE_SPARK, &spark)) &&
           demo_check(demo, vxp_pool_set_style(demo->world, blaster->glowing, DEMO_STYLE_EMBER, &ember));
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
    push.speed = 17.0f;
    demo_check(demo, vxp_debris_blast(demo->world, &push));

    vxp_emit_desc sparks = vxp_emit_desc_default();
    sparks.pose = vxp_pose_at(center);
    sparks.half_extents = (vxp_vec3){0.6f * radius, 0.6f * radius, 0.6f * radius};
    sparks.size = demo->quality == DEMO_LOW ? (vxp_range){0.08f, 0.2f} : (vxp_range){0.03f, 0.11f};
    sparks.cells[0] = (vxp_cell){255, 200, 110, 1};
    sparks.cells[1] = (vxp_cell){255, 130, 50, 1};
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = blaster->glowing;
    launch.velocity.y = 2.0f;
    launch.speed = (vxp_range){1.0f, 13.0f};
    launch.life = (vxp_range){0.3f, 1.5f};
    demo_check(demo, vxp_debris_emit(demo->world, &sparks, &launch, demo->quality == DEMO_LOW ? 400 : 3000));
}
