/* A MagicaVoxel scene as the level of `city`. Its props become bodies, and the rest becomes the terrain. */
#include "demo/city.h"
#include "demo/lights.h"

#include <stdlib.h>
#include <string.h>

#define MARGIN 16.0f /* Of ground around the scene. */
#define LAMP_SPACING 4.0f

enum { GROUND_CELLS = 8, LARGEST_PROP_SIDE = 32 };

typedef struct level {
    vxp_vox_scene scene;
    vxp_voxel_list standing;
    vxp_ivec3 origin; /* Of `standing`, in the scene's cells. */
    float cell_size;
} level;

static bool is_named_prop(const vxp_vox_object *object) {
    return strncmp(object->name, "prop", 4) == 0 || strncmp(object->group_name, "prop", 4) == 0 ||
           strncmp(object->layer_name, "prop", 4) == 0;
}

static int32_t longest_side(vxp_ivec3 size) {
    return SDL_max(size.x, SDL_max(size.y, size.z));
}

/* If no object is named as a prop, the small ones are props. The largest object always stands. */
static void choose_standing(const vxp_vox_scene *scene, bool *stands) {
    bool has_names = false;
    const vxp_vox_object *largest = NULL;
    for (const vxp_vox_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        if (!object->is_hidden) {
            has_names |= is_named_prop(object);
            largest =
                largest == NULL || object->frames->voxels.count > largest->frames->voxels.count ? object : largest;
        }
    }
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const vxp_vox_object *object = &scene->objects[i];
        const bool is_prop =
            has_names ? is_named_prop(object) : longest_side(object->frames->voxels.size) <= LARGEST_PROP_SIDE;
        stands[i] = !object->is_hidden && (object == largest || !is_prop);
    }
}

/* The scene's middle goes to the origin, and its lowest standing voxel on the ground. */
static vxp_vec3 to_world(const level *loaded, vxp_vec3 cells) {
    const int32_t middle_x = loaded->origin.x + loaded->standing.size.x / 2;
    const int32_t middle_z = loaded->origin.z + loaded->standing.size.z / 2;
    return (vxp_vec3){(cells.x - (float)middle_x) * loaded->cell_size,
                      (cells.y - (float)loaded->origin.y) * loaded->cell_size,
                      (cells.z - (float)middle_z) * loaded->cell_size};
}

static bool stamp(demo_app *demo, vxp_terrain terrain, vxp_voxel_list voxels, vxp_ivec3 offset) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = VXP_EDIT_STAMP;
    edit.voxels = voxels;
    edit.offset = offset;
    return voxels.count == 0 || demo_check(demo, vxp_terrain_edit(demo->world, terrain, &edit, NULL, NULL));
}

static vxp_terrain_desc breakable_desc(const level *loaded, vxp_ivec3 size) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = size;
    desc.dimensions = VXP_DIMENSIONS_3D;
    desc.cell_size = loaded->cell_size;
    desc.loose = VXP_LOOSE_FALL;
    desc.min_piece_cells = 24;
    desc.collision_mask = DEMO_SOLID_LAYER;
    return desc;
}

static bool create_terrain(const level *loaded, demo_app *demo) {
    const vxp_ivec3 size = loaded->standing.size;
    const int32_t half_cells = SDL_max(size.x, size.z) / 2 + (int32_t)(MARGIN / loaded->cell_size);
    const float half = (float)half_cells * loaded->cell_size, depth = GROUND_CELLS * loaded->cell_size;
    vxp_terrain_desc desc = breakable_desc(loaded, (vxp_ivec3){2 * half_cells, size.y + GROUND_CELLS, 2 * half_cells});
    desc.pose.position = (vxp_vec3){-half, -depth, -half};
    if (!demo_check(demo, vxp_terrain_create(demo->world, &desc, &demo->terrain))) {
        return false;
    }
    vxp_edit_desc ground = vxp_edit_desc_default();
    ground.operation = VXP_EDIT_FILL;
    ground.shape = VXP_SHAPE_BOX;
    ground.position.y = -depth;
    for (int layer = 1; layer <= 2; layer++) {
        ground.half_extents = (vxp_vec3){half, depth * (float)layer / 2.0f, half};
        ground.cell = layer == 1 ? (vxp_cell){84, 78, 74, DEMO_BEDROCK} : (vxp_cell){140, 136, 128, CITY_GROUND};
        demo_check(demo, vxp_terrain_edit(demo->world, demo->terrain, &ground, NULL, NULL));
    }
    demo->camera.walker.position = (vxp_vec3){0.0f, 0.0f, half - 2.0f};
    const vxp_ivec3 offset = {half_cells - size.x / 2, GROUND_CELLS, half_cells - size.z / 2};
    return stamp(demo, demo->terrain, loaded->standing, offset) && (half > 160.0f || city_add_skyline(demo, half));
}

static bool add_prop(const level *loaded, demo_app *demo, const vxp_vox_frame *frame) {
    vxp_terrain_desc desc = breakable_desc(loaded, frame->voxels.size);
    desc.pose = (vxp_pose){to_world(loaded, frame->pose.position), frame->pose.rotation};
    desc.is_dynamic = true;
    vxp_terrain body;
    return demo_check(demo, vxp_terrain_create(demo->world, &desc, &body)) &&
           stamp(demo, body, frame->voxels, (vxp_ivec3){0});
}

static void add_lamps(const level *loaded, demo_app *demo) {
    for (size_t i = 0; i < loaded->standing.count; i++) {
        const vxp_voxel voxel = loaded->standing.voxels[i];
        const vxp_vec3 place = to_world(loaded, (vxp_vec3){(float)(loaded->origin.x + voxel.x) + 0.5f,
                                                           (float)(loaded->origin.y + voxel.y) + 0.5f,
                                                           (float)(loaded->origin.z + voxel.z) + 0.5f});
        bool needs_lamp = voxel.cell.material == CITY_BULB;
        for (int lamp = 0; needs_lamp && lamp < demo->lights.lamp_count; lamp++) {
            needs_lamp = demo_distance(demo->lights.lamps[lamp].position, place) > LAMP_SPACING;
        }
        if (needs_lamp) {
            demo_add_lamp(demo, place, (uint32_t)(voxel.cell.r << 16 | voxel.cell.g << 8 | voxel.cell.b), 14.0f,
                          5.0f * loaded->cell_size);
        }
    }
}

static bool build_level(level *loaded, demo_app *demo, bool *stands) {
    static const uint8_t by_surface[] = {[VXP_VOX_DIFFUSE] = CITY_BRICK,
                                         [VXP_VOX_METAL] = CITY_STEEL,
                                         [VXP_VOX_GLASS] = CITY_GLASS,
                                         [VXP_VOX_EMISSIVE] = CITY_BULB};
    uint8_t materials[256] = {0};
    for (size_t i = 1; i < COUNT_OF(materials); i++) {
        materials[i] = by_surface[loaded->scene.palette[i].surface];
    }
    choose_standing(&loaded->scene, stands);
    vxp_error error;
    if (vxp_vox_scene_set_materials(&loaded->scene, materials, &error) != VXP_OK ||
        vxp_vox_scene_merge(&loaded->scene, stands, 0, &loaded->standing, &loaded->origin, &error) != VXP_OK) {
        return demo_fail(demo, error.message);
    }
    /* A small model is enlarged towards the size of a house. */
    loaded->cell_size = glm_clamp(16.0f / (float)SDL_max(longest_side(loaded->standing.size), 1), 0.1f, 0.3f);
    bool is_made = create_terrain(loaded, demo);
    for (uint32_t i = 0; is_made && i < loaded->scene.object_count; i++) {
        const vxp_vox_object *object = &loaded->scene.objects[i];
        if (!stands[i] && !object->is_hidden && object->frames->voxels.count > 0) {
            is_made = add_prop(loaded, demo, object->frames);
        }
    }
    add_lamps(loaded, demo);
    return is_made;
}

bool city_load(demo_app *demo, const char *path) {
    level loaded = {0};
    vxp_error error;
    if (vxp_vox_scene_load(path, &loaded.scene, &error) != VXP_OK) {
        return demo_fail(demo, error.message);
    }
    bool *stands = calloc(loaded.scene.object_count + 1, sizeof *stands);
    const bool is_made = stands != NULL && build_level(&loaded, demo, stands);
    free(stands);
    vxp_vox_free(&loaded.standing);
    vxp_vox_scene_free(&loaded.scene);
    return is_made;
}
