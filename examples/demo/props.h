/* Triangle meshes that the demo draws itself, as a game would. Debris knows them only through the depth buffer. */
#ifndef DEMO_PROPS_H
#define DEMO_PROPS_H

#include "demo/shapes.h"

#include <cglm/cglm.h>
#include <glad/gl.h>

typedef struct demo_part {
    vxp_mesh_material material;
    GLuint texture;
} demo_part;

typedef struct demo_prop {
    vxp_mesh_info mesh;
    mat4 model; /* A rigid move and an even scale. */
    bool is_hidden;
    float glow;
    demo_part *parts;
    uint32_t part_count;
    uint32_t copy_triangles; /* For a crowd: the parts repeat after this many. */
} demo_prop;

enum { DEMO_MAX_PROPS = 64 };

typedef struct demo_props {
    demo_prop items[DEMO_MAX_PROPS];
    int count;
} demo_props;

struct demo_app;

/* Draws `mesh`, which may be a deformer's or a player's output, with the materials of the desc that it came from.
 * Returns the prop's number, or -1 after a failure. */
int demo_add_prop(struct demo_app *demo, vxp_mesh mesh, const vxp_mesh_desc *source);

/* The same for shapes, which it frees. */
int demo_add_shapes(struct demo_app *demo, demo_shapes *shapes);

void demo_props_clear(demo_props *props);

/* With prop.glsl in use and a vertex array bound. */
void demo_props_draw(const demo_props *props);

#endif
