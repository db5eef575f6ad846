#include "render/flashes.h"

#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

#define MAX_COLOR 1000.0f
#define MAX_REACH 100.0f
#define MAX_DURATION 1000.0f

/* The fireball's radius as a share of the push radius. It lets a charge that lies on a wall light the street, and is
 * small enough to stay within a usual crater. */
#define FIREBALL 0.2f

typedef struct flash {
    vxp_flash_desc desc;
    vxp_vec3 center;
    float push_radius;
    double start;
} flash;

typedef struct vxp_flashes {
    vxp_flash_desc desc;
    double time;
    uint64_t total; /* Flashes so far. The ring holds the latest. */
    flash ring[VXP_MAX_FLASHES];
} vxp_flashes;

vxp_flash_desc vxp_flash_desc_default(void) {
    return (vxp_flash_desc){.cookie = VXP_COOKIE, .color = {2.0f, 1.1f, 0.45f}, .reach = 4.0f, .duration = 0.4f};
}

vxp_result vxp_world_set_flash(vxp_world *world, const vxp_flash_desc *desc) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_flash_desc);
    for (int channel = 0; channel < 3; channel++) {
        VXP_TRY(vxp_check_float(world, "desc.color", desc->color[channel], 0.0f, MAX_COLOR));
    }
    VXP_TRY(vxp_check_float(world, "desc.reach", desc->reach, 1.0f, MAX_REACH));
    VXP_TRY(vxp_check_float(world, "desc.duration", desc->duration, 0.0f, MAX_DURATION));
    if (world->flashes == NULL) {
        world->flashes = vxp_allocate(world, 1, sizeof *world->flashes);
    }
    if (world->flashes == NULL) {
        return VXP_ERROR_MEMORY;
    }
    world->flashes->desc = *desc;
    return VXP_OK;
}

void vxp_flashes_add(vxp_world *world, vxp_vec3 center, float push_radius) {
    vxp_flashes *flashes = world->flashes;
    if (flashes != NULL && flashes->desc.duration > 0.0f && push_radius > 0.0f) {
        flashes->ring[flashes->total++ % VXP_MAX_FLASHES] = (flash){flashes->desc, center, push_radius, flashes->time};
    }
}

void vxp_flashes_advance(vxp_world *world, double seconds) {
    if (world->flashes != NULL) {
        world->flashes->time += seconds;
    }
}

static vxp_light light_of(const flash *own, float life_left, bool is_2d) {
    vxp_light light = vxp_light_default();
    light.position = own->center;
    light.range = fminf(own->desc.reach * own->push_radius, VXP_MAX_MAGNITUDE);
    light.radius = FIREBALL * own->push_radius;
    const float strength = life_left * life_left * (is_2d ? 1.0f : 4.0f * own->push_radius * own->push_radius);
    for (int channel = 0; channel < 3; channel++) {
        light.color[channel] = fminf(own->desc.color[channel] * strength, VXP_MAX_MAGNITUDE);
    }
    return light;
}

size_t vxp_flashes_as_lights(const vxp_world *world, bool is_2d, vxp_light lights[VXP_MAX_FLASHES]) {
    const vxp_flashes *flashes = world->flashes;
    size_t count = 0;
    for (uint64_t back = 1; flashes != NULL && back <= VXP_MIN(flashes->total, VXP_MAX_FLASHES); back++) {
        const flash *own = &flashes->ring[(flashes->total - back) % VXP_MAX_FLASHES];
        const double life_left = 1.0 - (flashes->time - own->start) / own->desc.duration;
        if (life_left > 0.0) {
            lights[count++] = light_of(own, (float)life_left, is_2d);
        }
    }
    return count;
}

vxp_result vxp_world_get_flashes(vxp_world *world, vxp_light *lights, size_t capacity, size_t *count) {
    VXP_ENTER(world);
    VXP_REQUIRE(world, lights != NULL || capacity == 0, "lights must not be NULL unless capacity is 0");
    VXP_REQUIRE_POINTER(world, count);
    vxp_light burning[VXP_MAX_FLASHES];
    const size_t found = vxp_flashes_as_lights(world, false, burning);
    *count = VXP_MIN(found, capacity);
    if (*count > 0) {
        memcpy(lights, burning, *count * sizeof *lights);
    }
    return VXP_OK;
}
