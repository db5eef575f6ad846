/* The part of the tour that draws. */
#include "guest/spoil.h"

void tour_create_renderer(tour *t) {
    vxp_renderer_desc desc = vxp_renderer_desc_default();
    desc.width = desc.height = TOUR_SIDE;
    desc.shadow_size = 64;
    CALL(vxp_renderer_create(
        WORLD, DESC(desc, IS(BOUNDED, desc.width), IS(BOUNDED, desc.height), IS(BOUNDED, desc.shadow_size)),
        POINTER(&t->the.renderer)));
    for (size_t i = 0; i < COUNT_OF(t->the.shaded); i++) {
        desc.lighting = (vxp_lighting)(VXP_LIGHTING_3D + i);
        CALL(vxp_renderer_create(WORLD, DESC(desc, IS(BOUNDED, desc.lighting)), &t->the.shaded[i]));
    }
    vxp_flash_desc flash = vxp_flash_desc_default();
    CALL(vxp_world_set_flash(
        WORLD, DESC(flash, IS(POSITIVE, flash.color), IS(POSITIVE, flash.reach), IS(POSITIVE, flash.duration))));
}

static void absorb_picture(tour *t) {
    uint32_t colors[TOUR_SIDE * TOUR_SIDE];
    float depths[TOUR_SIDE * TOUR_SIDE];
    glBindFramebuffer(GL_FRAMEBUFFER, t->host.framebuffer);
    glReadPixels(0, 0, TOUR_SIDE, TOUR_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, colors);
    glReadPixels(0, 0, TOUR_SIDE, TOUR_SIDE, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    ABSORB(colors), ABSORB(depths);
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        t->drawn_pixels += depths[i] < TOUR_FLOOR_DEPTH - 0.001f;
    }
}

static void draw(tour *t, vxp_draw_desc desc) {
    desc.camera = t->host.camera;
    desc.sprite_textures[0] = desc.compute_pixels > 0.0f ? t->host.image : 0;
    tour_draw_host(&t->host);
    CALL(vxp_renderer_draw(
        WORLD, HANDLE(t->the.renderer),
        DESC(desc, mark_camera(t, &desc.camera), IS(FINITE, desc.to_sun), IS(POSITIVE, desc.sun_color),
             IS(POSITIVE, desc.sky_color), IS(POSITIVE, desc.ground_color), IS(POSITIVE, desc.fog_color),
             IS(POSITIVE, desc.fog_density), IS(POSITIVE, desc.ambient_occlusion), IS(FINITE, desc.shadow_center),
             IS(POSITIVE, desc.shadow_radius), IS(POSITIVE, desc.compute_pixels), IS(BOUNDED, desc.field_view),
             IS(POSITIVE, desc.field_slice), IS(BOUNDED, desc.parts), IS(BOUNDED, desc.max_sprites),
             IS(BOUNDED, desc.sprite_textures[0]), IS(POSITIVE, desc.sprite_shade_cell))));
    absorb_picture(t);
}

/* Only in the first frame, since these draws differ from the others in their kernels alone. */
static void draw_shaded(tour *t) {
    vxp_light light = vxp_light_default();
    light.position = (vxp_vec3){8.0f, 6.0f, 8.0f};
    vxp_draw_desc desc = vxp_draw_desc_default();
    desc.camera = t->host.camera;
    desc.lights = &light;
    desc.light_count = 1;
    desc.near_shadow_radius = 2.0f;
    for (size_t i = 0; i < 2; i++) {
        tour_draw_host(&t->host);
        CALL(vxp_renderer_draw(WORLD, t->the.shaded[i],
                               DESC(desc, IS_SET(desc.lights), IS(BOUNDED, desc.light_count),
                                    IS(POSITIVE, desc.sharp_shadow_distance), IS(POSITIVE, desc.near_shadow_radius),
                                    IS(ZERO, light.cookie), IS(FINITE, light.position), IS(POSITIVE, light.color),
                                    IS(POSITIVE, light.range), IS(POSITIVE, light.radius), IS(FINITE, light.direction),
                                    IS(POSITIVE, light.inner_angle), IS(POSITIVE, light.outer_angle))));
        absorb_picture(t);
    }
    uint32_t texture = 0;
    CALL(vxp_renderer_get_light_texture(WORLD, HANDLE(t->the.shaded[1]), POINTER(&texture)));

    float previous[16];
    memcpy(previous, desc.camera.projection, sizeof previous);
    desc.light_count = 0;
    desc.previous_view_projection = previous;
    tour_draw_host(&t->host);
    CALL(vxp_renderer_draw(WORLD, t->the.shaded[2],
                           DESC(desc, IS(BOUNDED, desc.normals), IS(FINITE, previous), IS(POSITIVE, desc.frame_time))));
    absorb_picture(t);

    size_t count = 0;
    CALL(vxp_world_get_flashes(WORLD, POINTER(&light), 1, POINTER(&count)));
    ABSORB(count), ABSORB(light.position), ABSORB(light.color);
}

void tour_draw(tour *t) {
    if (t->frame == 0) {
        draw_shaded(t);
    }
    vxp_draw_desc desc = vxp_draw_desc_default();
    vxp_shadow_map shadows = {0};
    desc.compute_pixels = 1.0f;
    draw(t, desc);
    CALL(vxp_renderer_get_shadow_map(WORLD, HANDLE(t->the.renderer), POINTER(&shadows)));
    ABSORB(shadows.matrix);
    desc.compute_pixels = 0.0f;
    desc.to_sun = (vxp_vec3){0.0f, 1.0f, 0.0f};
    desc.shadow_casters = t->the.view;
    desc.show_stress = true;
    draw(t, desc);
    desc.field_view = (vxp_field_view)(VXP_VIEW_DISTANCE + t->frame % 3);
    draw(t, desc);
}
