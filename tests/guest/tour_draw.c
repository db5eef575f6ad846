/* The part of the tour that draws. */
#include "guest/spoil.h"

void tour_create_renderer(tour *t) {
    vxp_renderer_desc desc = vxp_renderer_desc_default();
    desc.width = desc.height = TOUR_SIDE;
    desc.shadow_size = 64;
    CALL(vxp_renderer_create(
        WORLD, DESC(desc, IS(BOUNDED, desc.width), IS(BOUNDED, desc.height), IS(BOUNDED, desc.shadow_size)),
        POINTER(&t->the.renderer)));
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
    tour_draw_host(&t->host);
    CALL(vxp_renderer_draw(
        WORLD, HANDLE(t->the.renderer),
        DESC(desc, mark_camera(t, &desc.camera), IS(FINITE, desc.to_sun), IS(POSITIVE, desc.sun_color),
             IS(POSITIVE, desc.sky_color), IS(POSITIVE, desc.ground_color), IS(POSITIVE, desc.fog_color),
             IS(POSITIVE, desc.fog_density), IS(POSITIVE, desc.ambient_occlusion), IS(FINITE, desc.shadow_center),
             IS(POSITIVE, desc.shadow_radius), IS(POSITIVE, desc.compute_pixels), IS(BOUNDED, desc.field_view),
             IS(POSITIVE, desc.field_slice))));
    absorb_picture(t);
}

void tour_draw(tour *t) {
    vxp_draw_desc desc = vxp_draw_desc_default();
    vxp_shadow_map shadows = {0};
    desc.compute_pixels = 1.0f;
    draw(t, desc);
    CALL(vxp_renderer_get_shadow_map(WORLD, HANDLE(t->the.renderer), POINTER(&shadows)));
    ABSORB(shadows.matrix);
    desc.compute_pixels = 0.0f;
    desc.to_sun = (vxp_vec3){0.0f, 1.0f, 0.0f};
    desc.shadow_casters = t->the.view;
    draw(t, desc);
    desc.field_view = (vxp_field_view)(VXP_VIEW_DISTANCE + t->frame % 3);
    draw(t, desc);
}
