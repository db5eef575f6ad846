#include "demo/stage.h"

#include <string.h>

/* The locations in prop.glsl. */
enum {
    VIEW = 3,
    PROJECTION,
    TO_SHADOW,
    TO_SUN,
    SUN_COLOR,
    SKY_COLOR,
    GROUND_COLOR,
    FOG,
    IS_DEPTH_ONLY,
    LIGHT_COUNT,
    LIGHTS
};
enum { PROP_LIGHTS = 16 };

/* Props lie within this distance of the origin. */
#define PROP_REACH 24.0f
#define BLOOM_THRESHOLD 1.15f
#define SKY_TILT 0.62f /* Radians by which the sky is lowered behind a level that floats. */

bool demo_stage_create(demo_stage *stage) {
    *stage = (demo_stage){.prop_program = demo_program("prop.glsl", ""),
                          .sky_program = demo_program("sky.glsl", ""),
                          .shrink_program = demo_program("screen.glsl", "#define SHRINK\n"),
                          .grow_program = demo_program("screen.glsl", "#define GROW\n"),
                          .tone_program = demo_program("screen.glsl", "#define TONE\n")};
    glGenVertexArrays(1, &stage->vertex_array);
    return stage->prop_program != 0 && stage->sky_program != 0 && stage->shrink_program != 0 &&
           stage->grow_program != 0 && stage->tone_program != 0;
}

static void sun_direction(const demo_app *demo, vec3 direction) {
    glm_vec3_normalize_to((vec3){demo->look.to_sun.x, demo->look.to_sun.y, demo->look.to_sun.z}, direction);
}

/* The flashes, and then as many of the frame's lights as there is room for. */
static void set_prop_lights(demo_app *demo) {
    vxp_light lights[PROP_LIGHTS];
    size_t count = 0;
    demo_check(demo, vxp_world_get_flashes(demo->world, lights, PROP_LIGHTS, &count));
    for (uint32_t i = 0; i < demo->look.light_count && count < PROP_LIGHTS; i++) {
        lights[count++] = demo->look.lights[i];
    }
    glUniform1i(LIGHT_COUNT, (GLint)count);
    for (size_t i = 0; i < count; i++) {
        const vxp_light *light = &lights[i];
        glUniform4f(LIGHTS + 2 * (GLint)i, light->position.x, light->position.y, light->position.z, light->range);
        glUniform4f(LIGHTS + 2 * (GLint)i + 1, light->color[0], light->color[1], light->color[2], light->radius);
    }
}

static void set_light(demo_app *demo) {
    const vxp_draw_desc *look = &demo->look;
    vxp_shadow_map shadows = {0};
    vec3 to_sun;
    sun_direction(demo, to_sun);
    demo_check(demo, vxp_renderer_get_shadow_map(demo->world, demo->renderer, &shadows));
    glUniformMatrix4fv(TO_SHADOW, 1, GL_FALSE, shadows.matrix);
    glUniform4f(TO_SUN, to_sun[0], to_sun[1], to_sun[2], shadows.texel_size);
    glUniform3fv(SUN_COLOR, 1, look->sun_color);
    glUniform3fv(SKY_COLOR, 1, look->sky_color);
    glUniform3fv(GROUND_COLOR, 1, look->ground_color);
    glUniform4f(FOG, look->fog_color[0], look->fog_color[1], look->fog_color[2], look->fog_density);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, shadows.gl_texture);
    glActiveTexture(GL_TEXTURE0);
}

static void draw_and_capture_props(const demo_stage *stage, demo_app *demo, vxp_camera camera,
                                   const demo_target *target, vxp_depth_view view) {
    glUseProgram(stage->prop_program);
    glUniformMatrix4fv(VIEW, 1, GL_FALSE, camera.view);
    glUniformMatrix4fv(PROJECTION, 1, GL_FALSE, camera.projection);
    glUniform1i(IS_DEPTH_ONLY, target->color == 0);
    set_light(demo);
    set_prop_lights(demo);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    demo_props_draw(&demo->props);
    glDisable(GL_DEPTH_TEST);
    if (demo->props.count > 0 && demo->camera.mode != DEMO_CAMERA_FLAT) {
        vxp_capture_desc capture = vxp_capture_desc_default();
        capture.camera = camera;
        capture.source = VXP_DEPTH_TEXTURE;
        capture.gl_depth = target->depth;
        demo_check(demo, vxp_depth_view_capture(demo->world, view, &capture));
    }
}

/* The sun's view makes the props cast shadows, and holds debris on sides of them that the eye cannot see. */
static void draw_from_sun(demo_stage *stage, demo_app *demo) {
    static const int sizes[] = {[DEMO_LOW] = 384, [DEMO_MEDIUM] = 1024, [DEMO_HIGH] = 2048};
    const int size = sizes[demo->quality];
    vec3 along;
    mat4 view;
    mat4 projection;
    sun_direction(demo, along);
    glm_vec3_negate(along);
    glm_look((vec3){0.0f, 4.0f, 0.0f}, along, GLM_YUP, view);
    glm_ortho(-PROP_REACH, PROP_REACH, -PROP_REACH, PROP_REACH, -2.0f * PROP_REACH, 2.0f * PROP_REACH, projection);
    demo_target_bind(&stage->sun, size, size, 0, GL_DEPTH_COMPONENT32F);
    draw_and_capture_props(stage, demo, vxp_camera_make(view[0], projection[0], size, size), &stage->sun,
                           demo->sun_view);
    demo->look.shadow_casters = demo->sun_view;
}

static void cover(GLuint program, GLuint texture) {
    glUseProgram(program);
    glBindTexture(GL_TEXTURE_2D, texture);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_sky(const demo_stage *stage, const demo_app *demo) {
    const demo_sky *sky = demo_sky_now(demo);
    const demo_camera *camera = &demo->camera;
    const bool is_flat = camera->mode == DEMO_CAMERA_FLAT;
    const float half_height = is_flat ? 0.25f : 1.0f / camera->projection[1][1];
    const float half_width = half_height * (float)demo->width / (float)demo->height;
    mat4 turn = GLM_MAT4_IDENTITY_INIT;
    memcpy(turn, camera->view, sizeof turn);
    glm_mat4_transpose(turn);
    if (is_flat || (!demo->has_horizon && camera->mode == DEMO_CAMERA_ORBIT)) {
        glm_rotate_x(turn, is_flat ? 0.2f : SKY_TILT, turn);
    }
    glm_scale(turn, (vec3){half_width, half_height, -1.0f});
    mat3 to_direction;
    vec3 to_sun;
    glm_mat4_pick3(turn, to_direction);
    sun_direction(demo, to_sun);
    glUseProgram(stage->sky_program);
    glUniformMatrix3fv(0, 1, GL_FALSE, to_direction[0]);
    glUniform3fv(1, 1, sky->horizon);
    glUniform3fv(2, 1, sky->zenith);
    glUniform3fv(3, 1, to_sun);
    glUniform3fv(4, 1, sky->sun);
    glUniform4f(5, sky->stars, (float)demo->time, 2.0f * half_height / (float)stage->picture.height, sky->clouds);
    cover(stage->sky_program, 0);
}

static void make_bloom(demo_stage *stage) {
    const demo_target *source = &stage->picture;
    glUseProgram(stage->shrink_program);
    for (int level = 0; level < DEMO_BLOOM_LEVELS; level++) {
        const int divisor = level == 0 ? 4 : 2;
        demo_target_bind(&stage->bloom[level], source->width / divisor + 1, source->height / divisor + 1, GL_RGBA16F,
                         0);
        glUniform1f(0, level == 0 ? BLOOM_THRESHOLD : 0.0f);
        cover(stage->shrink_program, source->color);
        source = &stage->bloom[level];
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int level = DEMO_BLOOM_LEVELS - 2; level >= 0; level--) {
        demo_target *target = &stage->bloom[level];
        demo_target_bind(target, target->width, target->height, GL_RGBA16F, 0);
        cover(stage->grow_program, stage->bloom[level + 1].color);
    }
    glDisable(GL_BLEND);
}

static void bind_output(demo_stage *stage, const demo_app *demo) {
    if (demo->host.is_headless) {
        demo_target_bind(&stage->output, demo->width, demo->height, GL_RGBA8, 0);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, demo->width, demo->height);
    }
}

/* A picture smaller than the output is toned first and stretched afterwards, which spares a slow renderer most pixels.
 */
static void present(demo_stage *stage, const demo_app *demo) {
    const demo_target *picture = &stage->picture;
    const bool is_stretched = picture->width < demo->width;
    make_bloom(stage);
    if (is_stretched) {
        demo_target_bind(&stage->toned, picture->width, picture->height, GL_RGBA8, 0);
    } else {
        bind_output(stage, demo);
    }
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, stage->bloom[0].color);
    glActiveTexture(GL_TEXTURE0);
    cover(stage->tone_program, picture->color);
    if (is_stretched) {
        bind_output(stage, demo);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, stage->toned.framebuffer);
        glBlitFramebuffer(0, 0, picture->width, picture->height, 0, 0, demo->width, demo->height, GL_COLOR_BUFFER_BIT,
                          GL_LINEAR);
        bind_output(stage, demo);
    }
}

static void light_frame(demo_app *demo) {
    demo_sky_apply(demo_sky_now(demo), &demo->look);
    demo->lights.shining_count = 0;
    if (demo->scene->dress != NULL) {
        demo->scene->dress(demo);
    }
    demo_gather_lights(demo);
}

/* A 2D light reaches everything behind it, so the horizon is drawn on its own, without the lights. */
static void draw_horizon(demo_app *demo) {
    vxp_draw_desc look = demo->look;
    look.mask = DEMO_HORIZON_LAYER;
    look.light_count = 0;
    demo_check(demo, vxp_renderer_draw(demo->world, demo->renderer, &look));
}

void demo_stage_frame(demo_stage *stage, demo_app *demo, double seconds, float scale, bool is_drawn) {
    const int width = SDL_max((int)((float)demo->width * scale), 1);
    const int height = SDL_max((int)((float)demo->height * scale), 1);
    demo_camera_update(&demo->camera, demo->width, demo->height);
    demo->look.camera = vxp_camera_make(demo->camera.view[0], demo->camera.projection[0], width, height);
    light_frame(demo);
    glBindVertexArray(stage->vertex_array);
    if (demo->props.count > 0 && demo->camera.mode != DEMO_CAMERA_FLAT) {
        draw_from_sun(stage, demo);
    }
    demo_target_bind(&stage->picture, width, height, GL_RGBA16F, GL_DEPTH_COMPONENT32F);
    if (is_drawn) {
        draw_sky(stage, demo);
    }
    /* Captured before the library draws, so that debris never meets its own picture. */
    draw_and_capture_props(stage, demo, demo->look.camera, &stage->picture, demo->eye_view);
    demo_step(demo, seconds);
    if (is_drawn) {
        if (demo->scene->is_2d) {
            draw_horizon(demo);
        }
        demo_check(demo, vxp_renderer_draw(demo->world, demo->renderer, &demo->look));
        present(stage, demo);
    }
}
