#include "demo/crowd.h"

#include "demo/animation.h"
#include "demo/dancer.h"

#include <stdlib.h>

#define MEMBER_SIZE 3.4f
#define INNER_MEMBERS 16u
#define SECONDS_IN_PIECES 4.0
#define SECONDS_TO_GROW 0.5
#define MEASURED_FRAMES 12
#define MAX_CLIPS 3

static void grow_box(vec3 box[2], const vxp_vec3 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        vec3 point = {points[i].x, points[i].y, points[i].z};
        glm_vec3_minv(box[0], point, box[0]);
        glm_vec3_maxv(box[1], point, box[1]);
    }
}

/* Plays a few frames to learn how large the animation is, and where its floor lies. */
static bool measure(demo_crowd *crowd, demo_app *demo, vxp_vat_desc desc) {
    vxp_vat_data data = *desc.data;
    data.clip_count = 0;
    desc.data = &data;
    vxp_vat probe = {0};
    vxp_vat_info info = {0};
    demo_check(demo, vxp_vat_create(demo->world, &desc, &probe));
    demo_check(demo, vxp_vat_get_info(demo->world, probe, &info));
    vxp_vec3 *points = calloc(data.vertex_count, sizeof *points);
    if (points == NULL) {
        return false;
    }
    vec3 whole[2];
    glm_aabb_invalidate(whole);
    float mean_size = 1.0e-6f;
    for (int i = 0; i < MEASURED_FRAMES; i++) {
        vec3 box[2];
        glm_aabb_invalidate(box);
        demo_check(demo, vxp_vat_update(demo->world, probe,
                                        floor((double)i * data.frame_count / MEASURED_FRAMES) / data.frame_rate));
        demo_check(demo, vxp_mesh_read_wait(demo->world, info.mesh, points, NULL, NULL));
        grow_box(box, points, data.vertex_count);
        glm_aabb_merge(whole, box, whole);
        glm_vec3_sub(box[1], box[0], box[1]);
        mean_size += glm_vec3_max(box[1]) / MEASURED_FRAMES;
    }
    free(points);
    crowd->scale = MEMBER_SIZE / mean_size;
    crowd->height = (whole[1][1] - whole[0][1]) * crowd->scale;
    crowd->mesh_foot = (vxp_vec3){(whole[0][0] + whole[1][0]) / 2.0f, whole[0][1], (whole[0][2] + whole[1][2]) / 2.0f};
    return demo_check(demo, vxp_vat_destroy(demo->world, probe));
}

static void place_members(demo_crowd *crowd, demo_app *demo, double duration) {
    const uint32_t count = crowd->info.instance_count, inner = SDL_min(count, INNER_MEMBERS);
    for (uint32_t i = 0; i < count; i++) {
        const bool is_inner = i < inner;
        const float share = is_inner ? (float)i / (float)inner : (float)(i - inner) / (float)(count - inner);
        const float angle = 2.0f * GLM_PIf * share, radius = is_inner ? 9.0f : 14.0f;
        demo_member *member = &crowd->members[i];
        *member = (demo_member){.instance = vxp_vat_instance_default(),
                                .foot = {radius * sinf(angle), 0.0f, radius * cosf(angle)},
                                .turn = 0.35f + demo_random(demo, -0.6f, 0.6f),
                                .whole_since = -SECONDS_TO_GROW};
        member->instance.clip = (is_inner ? 0 : 1 + i) % crowd->info.clip_count;
        member->instance.loop = VXP_LOOP_REPEAT;
        /* A wave runs round the inner ring, and the outer does as it likes. */
        member->instance.time_offset = duration * (is_inner ? share : demo_random(demo, 0.0f, 1.0f));
        member->instance.speed = is_inner ? 1.0f : demo_random(demo, 0.8f, 1.3f);
    }
}

static bool set_up(demo_crowd *crowd, demo_app *demo, const vxp_vat_asset *asset) {
    static const uint32_t triangle_budgets[] = {[DEMO_LOW] = 40000, [DEMO_MEDIUM] = 600000, [DEMO_HIGH] = 2000000};
    static const int32_t resolutions[] = {[DEMO_LOW] = 20, [DEMO_MEDIUM] = 36, [DEMO_HIGH] = 48};
    vxp_vat_desc desc = vxp_vat_desc_default();
    desc.data = &asset->data;
    if (!demo_check(demo, vxp_mesh_create(demo->world, &asset->mesh, &desc.source)) || !measure(crowd, demo, desc)) {
        return false;
    }
    const uint32_t affordable = triangle_budgets[demo->quality] / asset->mesh.triangle_count;
    desc.instance_count = affordable >= DEMO_MAX_MEMBERS ? DEMO_MAX_MEMBERS : SDL_clamp(affordable, 3, INNER_MEMBERS);
    const int32_t side = resolutions[demo->quality];
    vxp_voxels_desc voxels = vxp_voxels_desc_default();
    voxels.max_size = (vxp_ivec3){side, side, side};
    voxels.capacity = (uint32_t)(side * side * side);
    if (!demo_check(demo, vxp_vat_create(demo->world, &desc, &crowd->vat)) ||
        !demo_check(demo, vxp_vat_get_info(demo->world, crowd->vat, &crowd->info)) ||
        !demo_check(demo, vxp_voxels_create(demo->world, &voxels, &crowd->voxels))) {
        return false;
    }
    place_members(crowd, demo, (double)asset->data.frame_count / asset->data.frame_rate);
    return demo_add_prop(demo, crowd->info.mesh, &asset->mesh) >= 0;
}

bool demo_crowd_create(demo_crowd *crowd, demo_app *demo) {
    if (demo->file[0] == '\0') {
        vxp_recorder recorder = {0};
        vxp_vat_asset asset;
        return demo_bake_dancer(demo, &recorder, &asset) && set_up(crowd, demo, &asset) &&
               demo_check(demo, vxp_recorder_destroy(demo->world, recorder));
    }
    vxp_vat_file file;
    if (!demo_load_animation(demo, MAX_CLIPS, &file)) {
        return false;
    }
    const bool is_made = set_up(crowd, demo, &file.asset);
    vxp_vat_file_free(&file);
    return is_made;
}

void demo_crowd_update(demo_crowd *crowd, demo_app *demo) {
    for (uint32_t i = 0; i < crowd->info.instance_count; i++) {
        demo_member *member = &crowd->members[i];
        const float grown = glm_clamp_zo((float)((demo->time - member->whole_since) / SECONDS_TO_GROW));
        const float scale = member->instance.scale = crowd->scale * fmaxf(glm_ease_back_out(grown), 0.0f);
        vec3 anchor = {crowd->mesh_foot.x * scale, crowd->mesh_foot.y * scale, crowd->mesh_foot.z * scale};
        glm_vec3_rotate(anchor, member->turn, GLM_YUP);
        member->instance.pose =
            (vxp_pose){{member->foot.x - anchor[0], member->foot.y - anchor[1], member->foot.z - anchor[2]},
                       {0.0f, sinf(member->turn / 2.0f), 0.0f, cosf(member->turn / 2.0f)}};
        demo_check(demo, vxp_vat_set_instances(demo->world, crowd->vat, i, &member->instance, 1));
    }
    demo_check(demo, vxp_vat_update(demo->world, crowd->vat, demo->time));
}

static bool is_whole(const demo_member *member, const demo_app *demo) {
    return demo->time >= member->whole_since + SECONDS_TO_GROW;
}

int demo_crowd_pick(const demo_crowd *crowd, const demo_app *demo, demo_ray ray, float *distance) {
    int picked = -1;
    for (uint32_t i = 0; i < crowd->info.instance_count; i++) {
        /* A stack of balls, as high as the animation goes. */
        for (int level = 0; level < 4 && is_whole(&crowd->members[i], demo); level++) {
            const vxp_vec3 foot = crowd->members[i].foot;
            const vxp_vec3 center = {foot.x, foot.y + crowd->height * (0.12f + 0.2f * (float)level), foot.z};
            const float along = demo_ray_to_sphere(ray, center, 0.4f * MEMBER_SIZE);
            if (along > 0.0f && along < *distance) {
                *distance = along;
                picked = (int)i;
            }
        }
    }
    return picked;
}

void demo_crowd_shatter(demo_crowd *crowd, demo_app *demo, int member, vxp_pool pool) {
    demo_member *chosen = &crowd->members[member];
    if (!is_whole(chosen, demo)) {
        return;
    }
    vxp_voxelize_desc voxelize = vxp_voxelize_desc_default();
    voxelize.mesh = crowd->info.mesh;
    voxelize.first_triangle = (uint32_t)member * crowd->info.instance_triangles;
    voxelize.triangle_count = crowd->info.instance_triangles;
    vxp_shatter_desc shatter = vxp_shatter_desc_default();
    shatter.center = chosen->foot;
    shatter.wave_speed = 7.0f;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = pool;
    launch.speed = (vxp_range){2.0f, 6.5f};
    launch.scatter = 0.45f;
    launch.life = (vxp_range){4.0f, 6.0f};
    demo_check(demo, vxp_voxels_voxelize(demo->world, crowd->voxels, &voxelize));
    demo_check(demo, vxp_voxels_shatter(demo->world, crowd->voxels, &shatter, &launch));
    chosen->whole_since = demo->time + SECONDS_IN_PIECES;
    demo_crowd_update(crowd, demo);
}
