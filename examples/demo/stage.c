#include "demo/stage.h"

/* The locations in prop.glsl. */
enum { VIEW = 3, PROJECTION, TO_SHADOW, TO_SUN, SUN_COLOR, SKY_COLOR, GROUND_COLOR, FOG, IS_DEPTH_ONLY };

/* Props lie within this distance of the origin. */
#define PROP_REACH 24.0f
#define BLOOM_THRESHOLD 1.15f

bool demo_stage_create(demo_stage *stage) {
    *stage = (demo_stage){.prop_program = demo_program("prop.glsl", ""),
                          .sky_program = demo_program("screen.glsl", "#define SKY\n"),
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

void demo_stage_frame(demo_stage *stage, demo_app *demo, double seconds, float scale) {
    const int width = SDL_max((int)((float)demo->width * scale), 1);
    const int height = SDL_max((int)((float)demo->height * scale), 1);
    demo_camera_update(&demo->camera, demo->width, demo->height);
    demo->look.camera = vxp_camera_make(demo->camera.view[0], demo->camera.projection[0], width, height);
    glBindVertexArray(stage->vertex_array);
    if (demo->props.count > 0 && demo->camera.mode != DEMO_CAMERA_FLAT) {
        draw_from_sun(stage, demo);
    }
    demo_target_bind(&stage->picture, width, height, GL_RGBA16F, GL_DEPTH_COMPONENT32F);
    glUseProgram(stage->sky_program);
    glUniform3fv(0, 1, demo->horizon);
    glUniform3fv(1, 1, demo->zenith);
    cover(stage->sky_program, 0);
    /* Captured before the library draws, so that debris never meets its own picture. */
    draw_and_capture_props(stage, demo, demo->look.camera, &stage->picture, demo->eye_view);
    demo_check(demo, vxp_world_step(demo->world, seconds));
    demo_count_damage(demo);
    demo_check(demo, vxp_renderer_draw(demo->world, demo->renderer, &demo->look));
    present(stage, demo);
}
