/* GLSL text: the embedded files of shaders/, with their #include lines expanded. */
#ifndef VXP_GPU_SOURCE_H
#define VXP_GPU_SOURCE_H

#include "base/world_state.h"

/* The text of one embedded file, such as "lib/kernel.glsl", as it is written. Static; NULL if there is none. */
const char *vxp_source_file(const char *path);

/* A whole shader: the version, `defines`, the file with each include expanded once, then `user_code` if any, whose
 * lines are numbered from 1. Release it with vxp_release(). */
vxp_result vxp_source_build(vxp_world *world, const char *path, const char *defines, const char *user_code,
                            char **text);

#endif
