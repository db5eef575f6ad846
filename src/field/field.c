/* A field's creation and settings, and flooding it from a texture. */
#include "field/field.h"

#include "base/check.h"
#include "gpu/timers.h"

static void destroy_fields_of_terrain(vxp_world *world, void *first) {
    for (vxp_field_state *field = first, *next; field != NULL; field = next) {
        next = field->next;
        vxp_object_destroy(world, &vxp_field_kind, field->id);
    }
}

static void join_terrain(vxp_field_state *field) {
    field->instance = field->terrain->instance;
    field->next = field->terrain->dense_fields;
    field->terrain->dense_fields = field;
    field->terrain->destroy_dense_fields = destroy_fields_of_terrain;
}

static void leave_terrain(const vxp_field_state *field) {
    if (field->terrain->dense_fields == field) {
        field->terrain->dense_fields = field->next;
    }
    for (vxp_field_state *other = field->terrain->dense_fields; other != NULL; other = other->next) {
        if (other->next == field) {
            other->next = field->next;
        }
    }
}

static void finish_field(vxp_world *world, void *object) {
    vxp_field_state *field = object;
    if (field->terrain != NULL) {
        leave_terrain(field);
    } else {
        vxp_scene_remove(world->scene, field->instance);
    }
    vxp_texture_destroy(world->gpu, &field->offsets);
    vxp_texture_destroy(world->gpu, &field->occupancy);
    vxp_buffer_destroy(world->gpu, &field->nodes[0]);
    vxp_buffer_destroy(world->gpu, &field->nodes[1]);
    vxp_field_upload_destroy(world, &field->upload);
}

const vxp_object_kind vxp_field_kind = {"field", finish_field};

vxp_field_desc vxp_field_desc_default(void) {
    return (vxp_field_desc){.cookie = VXP_COOKIE,
                            .cell_size = 1.0f,
                            .pose = vxp_pose_at((vxp_vec3){0}),
                            .max_distance = VXP_DISTANCE_AUTO,
                            .layers = 1,
                            .material = 1};
}

vxp_flood_desc vxp_flood_desc_default(void) {
    return (vxp_flood_desc){.cookie = VXP_COOKIE, .threshold = 0.5f};
}

static vxp_result order_kernels(vxp_gpu *gpu, vxp_field_state *field) {
    const char *defines = field->is_2d ? "#define FIELD_2D\n" : "";
    const char *filler = field->terrain != NULL ? "field/upload.comp" : "field/threshold.comp";
    VXP_TRY(vxp_kernel_order(gpu, filler, defines, &field->fill_occupancy));
    VXP_TRY(vxp_kernel_order(gpu, field->is_2d ? "field/near_2d.comp" : "field/near_3d.comp", defines, &field->search));
    if (field->has_flood) {
        VXP_TRY(vxp_kernel_order(gpu, "field/flood.comp", defines, &field->flood));
        VXP_TRY(vxp_kernel_order(gpu, "field/far.comp", defines, &field->spread));
    }
    return VXP_OK;
}

static vxp_result create_storage(vxp_gpu *gpu, vxp_field_state *field) {
    const vxp_ivec3 size = field->shape.size;
    const i32x4 bits = field->params.bits;
    const vxp_texture_format format = bits.x + bits.y + bits.z < 16 ? VXP_FORMAT_R16UI : VXP_FORMAT_R32UI;
    const vxp_ivec3 words = {(size.x + 31) / 32, size.y, size.z};
    VXP_TRY(vxp_texture_create(gpu, "field cells (desc.size)", VXP_TEXTURE_ARRAY, format, size, &field->offsets));
    VXP_TRY(vxp_texture_create(gpu, "field cells (desc.size)", VXP_TEXTURE_ARRAY, VXP_FORMAT_R32UI, words,
                               &field->occupancy));
    const size_t nodes = (size_t)vxp_divide_up((uint32_t)size.x, NODE_SPACING) *
                         vxp_divide_up((uint32_t)size.y, NODE_SPACING) * vxp_divide_up((uint32_t)size.z, NODE_SPACING);
    const size_t node_bytes = (field->is_2d ? 1 : 2) * sizeof(u32);
    for (int i = 0; i < 2; i++) {
        VXP_TRY(vxp_buffer_create(gpu, "flood nodes (desc.size, with a long desc.max_distance)",
                                  field->has_flood ? nodes * node_bytes : 0, NULL, &field->nodes[i]));
    }
    return VXP_OK;
}

/* With no source the field becomes empty. */
static void flood_from(vxp_gpu *gpu, vxp_field_state *field, const vxp_flood_desc *desc, vxp_texture source) {
    FieldParams params = field->params;
    params.count = source.name != 0;
    params.channel = desc->channel;
    params.threshold = desc->threshold;
    params.flip_y = desc->flip_y;
    const vxp_dispatch run = {.kernel = field->fill_occupancy,
                              VXP_PARAMS(params),
                              .textures = {[FIELD_SOURCE] = source},
                              .images = {[FIELD_OCCUPANCY] = field->occupancy}};
    const vxp_ivec3 words = field->occupancy.size;
    vxp_timer_start(gpu, VXP_PASS(field));
    vxp_run_grid(gpu, &run, vxp_divide_up((uint32_t)words.x, 2), vxp_divide_up((uint32_t)words.y, 64),
                 (uint32_t)words.z);
    vxp_field_rebuild(gpu, field, 0, vxp_field_whole(field));
    vxp_timer_stop(gpu);
    field->is_in_atlas = false;
}

static vxp_result set_up(vxp_world *world, vxp_field_state *field) {
    VXP_TRY(vxp_field_plan(world, field));
    VXP_TRY(create_storage(world->gpu, field));
    VXP_TRY(vxp_kernel_await(world->gpu, order_kernels(world->gpu, field)));
    if (field->terrain == NULL) {
        flood_from(world->gpu, field, &(vxp_flood_desc){0}, (vxp_texture){0});
        return VXP_OK;
    }
    return vxp_field_upload_create(world, field);
}

static uint32_t add_instance(vxp_world *world, vxp_field_state *field, vxp_pose pose, uint64_t layers) {
    vxp_instance_desc desc = vxp_grid_instance_desc(field->shape.size, field->shape.cell_size, field->is_2d, layers);
    desc.kind = VXP_INSTANCE_FIELD;
    desc.object = field;
    desc.id = field->id;
    return vxp_scene_add(world->scene, &desc, pose);
}

vxp_result vxp_field_make(vxp_world *world, const vxp_field_state *settings, vxp_pose pose, uint64_t layers,
                          uint64_t *handle) {
    VXP_TRY(vxp_gpu_require(world));
    VXP_TRY(vxp_scene_reserve(world, settings->terrain == NULL));
    uint64_t id;
    vxp_field_state *field = vxp_object_create(world, &vxp_field_kind, sizeof *field, &id);
    if (field == NULL) {
        return VXP_ERROR_MEMORY;
    }
    *field = *settings;
    field->id = id;
    if (field->terrain != NULL) {
        join_terrain(field);
    } else {
        field->instance = add_instance(world, field, pose, layers);
    }
    vxp_gpu_begin(world->gpu);
    const vxp_result result = set_up(world, field);
    vxp_gpu_end(world->gpu);
    return vxp_object_keep(world, &vxp_field_kind, id, result, handle);
}

vxp_result vxp_field_create(vxp_world *world, const vxp_field_desc *desc, vxp_field *field) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_field_desc);
    VXP_REQUIRE_POINTER(world, field);
    vxp_terrain_desc as_terrain = vxp_terrain_desc_default();
    as_terrain.size = desc->size;
    as_terrain.cell_size = desc->cell_size;
    as_terrain.pose = desc->pose;
    as_terrain.max_distance = desc->max_distance;
    VXP_TRY(vxp_terrain_check_desc(world, &as_terrain));
    VXP_TRY(vxp_check_int(world, "desc.material", desc->material, 1, VXP_MATERIAL_COUNT - 1));
    const vxp_field_state settings = {.shape = {desc->size, desc->cell_size, desc->material},
                                      .max_distance = desc->max_distance,
                                      .is_2d = desc->size.z == 1};
    return vxp_field_make(world, &settings, vxp_pose_normalize(desc->pose), desc->layers, &field->id);
}

static vxp_result get_own_field(vxp_world *world, vxp_field handle, vxp_field_state **field) {
    *field = vxp_object_get(world, &vxp_field_kind, handle.id, "field");
    if (*field == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE(world, (*field)->terrain == NULL,
                "field belongs to a terrain; edit, move or destroy the terrain instead");
    return VXP_OK;
}

vxp_result vxp_field_destroy(vxp_world *world, vxp_field field) {
    VXP_ENTER(world);
    const vxp_field_state *state = vxp_object_find(world, &vxp_field_kind, field.id);
    VXP_REQUIRE(world, state == NULL || state->owner == VXP_FIELD_OF_HOST,
                "field belongs to a terrain; edit, move or destroy the terrain instead");
    return vxp_object_destroy(world, &vxp_field_kind, field.id);
}

vxp_result vxp_field_set_pose(vxp_world *world, vxp_field field, vxp_pose pose) {
    VXP_ENTER(world);
    vxp_field_state *state;
    VXP_TRY(get_own_field(world, field, &state));
    VXP_TRY(vxp_check_pose(world, "pose", pose));
    vxp_scene_move(world->scene, state->instance, vxp_pose_normalize(pose));
    return VXP_OK;
}

vxp_result vxp_field_set_layers(vxp_world *world, vxp_field field, uint64_t layers) {
    VXP_ENTER(world);
    vxp_field_state *state;
    VXP_TRY(get_own_field(world, field, &state));
    vxp_scene_set_layers(world->scene, state->instance, layers);
    return VXP_OK;
}

static vxp_result flood_from_host(vxp_world *world, vxp_field_state *field, const vxp_flood_desc *desc) {
    vxp_texture source;
    VXP_TRY(vxp_texture_borrow(world->gpu, "desc.gl_texture", desc->gl_texture,
                               field->is_2d ? VXP_TEXTURE_2D : VXP_TEXTURE_3D, &source));
    const vxp_ivec3 size = field->shape.size;
    VXP_REQUIRE(world, source.size.x == size.x && source.size.y == size.y && source.size.z == size.z,
                "desc.gl_texture is %dx%dx%d at its base level; it must have the field's size, %dx%dx%d", source.size.x,
                source.size.y, source.size.z, size.x, size.y, size.z);
    vxp_gpu_await_host_writes(world->gpu);
    flood_from(world->gpu, field, desc, source);
    return VXP_OK;
}

vxp_result vxp_field_flood(vxp_world *world, vxp_field field, const vxp_flood_desc *desc) {
    VXP_ENTER(world);
    vxp_field_state *state;
    VXP_TRY(get_own_field(world, field, &state));
    VXP_REQUIRE_DESC(world, desc, vxp_flood_desc);
    VXP_TRY(vxp_check_int(world, "desc.channel", desc->channel, 0, 3));
    VXP_TRY(vxp_check_float(world, "desc.threshold", desc->threshold, -VXP_MAX_MAGNITUDE, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_gpu_require(world));
    vxp_gpu_begin(world->gpu);
    const vxp_result result = flood_from_host(world, state, desc);
    vxp_gpu_end(world->gpu);
    return result;
}

vxp_pose vxp_field_place(const vxp_field_state *field, vxp_pose pose) {
    return (vxp_pose){vxp_pose_apply(pose, vxp_scale(vxp_to_vec3(field->origin), field->shape.cell_size)),
                      pose.rotation};
}

f32x4 vxp_field_packing(const vxp_field_state *field) {
    const i32x4 bits = field->params.bits;
    return (f32x4){(float)bits.x, (float)bits.y, (float)bits.z, field->max_distance};
}
