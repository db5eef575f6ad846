/* Turns a scene into a world's terrains: one for all that stands, and a rigid body for each prop. */
#include "base/maths.h"
#include "io/common.h"

#include <voxphys/damage.h>
#include <voxphys/edit.h>
#include <voxphys/world.h>

#include <string.h>

typedef struct level_builder {
    vxp_world *world;
    const vxp_vox_level_desc *desc;
    vxp_terrain *created; /* The level first. */
    size_t created_count;
} level_builder;

vxp_vox_level_desc vxp_vox_level_desc_default(void) {
    vxp_vox_level_desc desc = {.cookie = IO_COOKIE, .terrain = vxp_terrain_desc_default(), .prop_prefix = "prop"};
    desc.terrain.cell_size = 0.1f;
    desc.terrain.loose = VXP_LOOSE_FALL;
    desc.terrain.min_piece_cells = 16;
    return desc;
}

static bool is_prop(const vxp_vox_object *object, const char *prefix) {
    if (prefix == NULL) {
        return false;
    }
    const size_t length = strlen(prefix);
    return strncmp(object->name, prefix, length) == 0 || strncmp(object->group_name, prefix, length) == 0 ||
           strncmp(object->layer_name, prefix, length) == 0;
}

static bool has_solid_voxel(vxp_voxel_list list) {
    for (size_t i = 0; i < list.count; i++) {
        if (list.voxels[i].cell.material != 0) {
            return true;
        }
    }
    return false;
}

static vxp_result stamp_terrain(level_builder *builder, vxp_terrain_desc desc, vxp_voxel_list voxels) {
    desc.size = voxels.size;
    desc.dimensions = VXP_DIMENSIONS_3D;
    vxp_terrain *terrain = &builder->created[builder->created_count];
    IO_TRY(vxp_terrain_create(builder->world, &desc, terrain));
    builder->created_count++;
    vxp_edit_desc stamp = vxp_edit_desc_default();
    stamp.operation = VXP_EDIT_STAMP;
    stamp.voxels = voxels;
    IO_TRY(vxp_terrain_edit(builder->world, *terrain, &stamp, NULL, NULL));
    return vxp_terrain_set_debris(builder->world, *terrain, builder->desc->debris);
}

static vxp_pose pose_in_world(const vxp_terrain_desc *desc, vxp_pose in_cells) {
    const vxp_pose origin = vxp_pose_normalize(desc->pose);
    return (vxp_pose){vxp_pose_apply(origin, vxp_scale(in_cells.position, desc->cell_size)),
                      vxp_quat_multiply(origin.rotation, in_cells.rotation)};
}

static vxp_result add_prop(level_builder *builder, const vxp_vox_frame *frame) {
    vxp_terrain_desc desc = builder->desc->terrain;
    desc.pose = pose_in_world(&desc, frame->pose);
    desc.is_dynamic = true;
    desc.border = VXP_BORDER_OPEN;
    desc.anchor_count = 0;
    desc.key = 0;
    desc.user_data = NULL;
    return stamp_terrain(builder, desc, frame->voxels);
}

/* Every failure here is the world's, which has the message. */
static vxp_result add_terrains(level_builder *builder, const vxp_vox_scene *scene, vxp_voxel_list standing,
                               vxp_ivec3 origin) {
    vxp_terrain_desc desc = builder->desc->terrain;
    desc.pose = pose_in_world(&desc, vxp_pose_at((vxp_vec3){(float)origin.x, (float)origin.y, (float)origin.z}));
    IO_TRY(stamp_terrain(builder, desc, standing));
    for (const vxp_vox_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        if (!object->is_hidden && is_prop(object, builder->desc->prop_prefix) &&
            has_solid_voxel(object->frames->voxels)) {
            IO_TRY(add_prop(builder, object->frames));
        }
    }
    return VXP_OK;
}

static vxp_result build(level_builder *builder, const vxp_vox_scene *scene, vxp_arena *arena, vxp_error *error) {
    bool *stands = vxp_arena_allocate(arena, scene->object_count, sizeof *stands);
    builder->created = vxp_arena_allocate(arena, (size_t)scene->object_count + 1, sizeof *builder->created);
    IO_REQUIRE_MEMORY(error, stands);
    IO_REQUIRE_MEMORY(error, builder->created);
    bool has_standing = false;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const vxp_vox_object *object = &scene->objects[i];
        stands[i] = !object->is_hidden && !is_prop(object, builder->desc->prop_prefix);
        has_standing = has_standing || (stands[i] && has_solid_voxel(object->frames->voxels));
    }
    IO_REQUIRE(error, has_standing,
               "the scene has no solid voxels outside its hidden objects and its props; check the materials and "
               "desc.prop_prefix");
    vxp_voxel_list standing;
    vxp_ivec3 origin;
    IO_TRY(vxp_vox_scene_merge(scene, stands, 0, &standing, &origin, error));
    const vxp_result result = add_terrains(builder, scene, standing, origin);
    vxp_vox_free(&standing);
    IO_CHECK(error, result == VXP_OK, result, "%s", vxp_world_error(builder->world));
    return VXP_OK;
}

vxp_result vxp_vox_scene_create_level(const vxp_vox_scene *scene, vxp_world *world, const vxp_vox_level_desc *desc,
                                      vxp_terrain *level, vxp_error *error) {
    IO_REQUIRE(error, scene != NULL && scene->storage != NULL, "scene must come from vxp_vox_scene_load()");
    IO_REQUIRE_POINTER(error, world);
    IO_REQUIRE_DESC(error, desc, vxp_vox_level_desc);
    IO_REQUIRE_POINTER(error, level);
    level_builder builder = {.world = world, .desc = desc};
    vxp_arena arena = {0};
    const vxp_result result = build(&builder, scene, &arena, error);
    if (result == VXP_OK) {
        *level = builder.created[0];
    }
    while (result != VXP_OK && builder.created_count > 0) {
        vxp_terrain_destroy(world, builder.created[--builder.created_count]);
    }
    vxp_arena_free(&arena);
    return result;
}
