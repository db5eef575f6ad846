#include "tower.h"

#define BLAST_SECONDS 2.0
#define ROUND_SECONDS 6.0

/* A layer of its own keeps the tower's renderer from drawing the ring's debris, which the host draws itself. */
enum { TOWER_LAYER = 2, STONE = 2, LANTERN = 3, SIDE = 12, HEIGHT = 40 };

static const vxp_vec3 corner = {-5.2f, 0.0f, 1.2f};

static vxp_cell cell_at(int x, int y, int z) {
    const bool is_side = x < 2 || x >= SIDE - 2;
    const bool is_front = z < 2 || z >= SIDE - 2;
    if (y >= HEIGHT - 8 && y < HEIGHT - 2 && !(is_side && is_front)) {
        return (vxp_cell){40, 220, 200, is_side || is_front ? 0 : LANTERN};
    }
    const uint8_t shade = (uint8_t)(150 + (x + z + y / 2 * 3) / 4 % 3 * 14 + y / 2 % 2 * 8);
    return (vxp_cell){(uint8_t)(shade - 50), shade, (uint8_t)(shade - 40), STONE};
}

static vxp_result build(tower *t) {
    vxp_cell cells[SIDE * HEIGHT * SIDE];
    for (int i = 0; i < SIDE * HEIGHT * SIDE; i++) {
        cells[i] = cell_at(i % SIDE, i / SIDE % HEIGHT, i / (SIDE * HEIGHT));
    }
    t->age = 0.0;
    return vxp_terrain_write(t->world, t->base, (vxp_region){.size = {SIDE, HEIGHT, SIDE}}, cells);
}

vxp_result tower_create(tower *t, vxp_world *world, const box *floor, int width, int height) {
    *t = (tower){.world = world};
    vxp_renderer_desc writer = vxp_renderer_desc_default();
    writer.width = width;
    writer.height = height;
    writer.shadow_size = 0;
    writer.lighting = VXP_LIGHTING_GBUFFER;
    TRY(vxp_renderer_create(world, &writer, &t->gbuffer_writer));

    vxp_flash_desc flash = vxp_flash_desc_default();
    flash.duration = 0.6f;
    TRY(vxp_world_set_flash(world, &flash));
    vxp_material_desc lantern = vxp_material_desc_default();
    lantern.glow = 1.2f;
    TRY(vxp_material_set(world, LANTERN, &lantern));

    /* Bodies live on the CPU, so they need the floor as a collider. */
    vxp_collider_desc ground = vxp_collider_desc_default();
    ground.shape = VXP_COLLIDER_BOX;
    ground.pose.position = (vxp_vec3){floor->center[0], floor->center[1], floor->center[2]};
    ground.half_extents = (vxp_vec3){floor->half_size[0], floor->half_size[1], floor->half_size[2]};
    ground.layers = TOWER_LAYER;
    TRY(vxp_collider_create(world, &ground, &(vxp_collider){0}));

    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = 1u << 12;
    pool.layers = TOWER_LAYER;
    TRY(vxp_pool_create(world, &pool, &t->rubble));

    vxp_terrain_desc terrain = vxp_terrain_desc_default();
    terrain.size = (vxp_ivec3){SIDE, HEIGHT, SIDE};
    terrain.cell_size = 0.1f;
    terrain.pose.position = corner;
    terrain.layers = TOWER_LAYER;
    terrain.loose = VXP_LOOSE_FALL;
    terrain.min_piece_cells = 1000;
    TRY(vxp_terrain_create(world, &terrain, &t->base));
    return build(t);
}

static vxp_result blast(tower *t) {
    vxp_explosion_desc explosion = vxp_explosion_desc_default();
    explosion.center = (vxp_vec3){corner.x + 0.65f, 1.2f, corner.z + 0.75f};
    explosion.push_radius = 1.5f;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = t->rubble;
    launch.speed = (vxp_range){1.0f, 4.0f};
    launch.life = (vxp_range){3.0f, 4.0f};
    vxp_edit_report report;
    TRY(vxp_terrain_explode(t->world, t->base, &explosion, &launch, &report));
    if (report.piece_count == 0) {
        return VXP_OK;
    }
    t->top = report.pieces[0].terrain;
    return vxp_body_set_velocity(t->world, t->top, (vxp_vec3){0.3f, 2.0f, 0.8f}, (vxp_vec3){1.2f, 0.0f, -0.5f});
}

vxp_result tower_update(tower *t, double seconds) {
    const bool is_due = t->age < BLAST_SECONDS && t->age + seconds >= BLAST_SECONDS;
    t->age += seconds;
    t->frame_time = seconds;
    if (t->age < ROUND_SECONDS) {
        return is_due ? blast(t) : VXP_OK;
    }
    if (t->top.id != 0) {
        TRY(vxp_terrain_destroy(t->world, t->top));
        t->top = (vxp_terrain){0};
    }
    return build(t);
}

vxp_result tower_draw(const tower *t, renderer *r) {
    vxp_draw_desc draw = vxp_draw_desc_default();
    draw.camera = vxp_camera_make(r->view[0], r->projection[0], r->width, r->height);
    draw.mask = TOWER_LAYER;
    draw.frame_time = (float)t->frame_time;
    renderer_use_all_buffers();
    TRY(vxp_renderer_draw(t->world, t->gbuffer_writer, &draw));

    size_t flashes = 0;
    r->outlined = (GLuint)t->top.id;
    r->flash = (vxp_light){0};
    return vxp_world_get_flashes(t->world, &r->flash, 1, &flashes);
}
