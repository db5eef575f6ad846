/* The flashes of explosions. They have a clock of their own, which loading a snapshot does not turn back. */
#ifndef VXP_RENDER_FLASHES_H
#define VXP_RENDER_FLASHES_H

#include "base/world_state.h"

#include <voxphys/light.h>

/* Both do nothing in a world that has not asked for flashes. */
void vxp_flashes_add(vxp_world *world, vxp_vec3 center, float push_radius);
void vxp_flashes_advance(vxp_world *world, double seconds);

/* Writes the burning flashes, newest first, and returns their number. */
size_t vxp_flashes_as_lights(const vxp_world *world, bool is_2d, vxp_light lights[VXP_MAX_FLASHES]);

#endif
