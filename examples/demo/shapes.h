/* Builds coloured triangle meshes out of simple solids. */
#ifndef DEMO_SHAPES_H
#define DEMO_SHAPES_H

#include <voxphys/voxphys.h>

typedef struct demo_vertex {
    vxp_vec3 position, normal;
    uint8_t color[4];
} demo_vertex;

/* Start from zero, with `segments` set. */
typedef struct demo_shapes {
    int segments; /* Round a curved solid. */
    demo_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
    bool has_failed;
} demo_shapes;

/* Where a solid goes. Its own extent is -1 to 1, before `half_size`; it is tilted about Z, then turned about Y. */
typedef struct demo_solid {
    vxp_vec3 center, half_size;
    uint32_t color; /* 0xRRGGBB */
    float tilt, turn;
    uint32_t stripe_color; /* If not 0, every other eighth of a round solid. */
} demo_solid;

void demo_add_ellipsoid(demo_shapes *shapes, demo_solid solid);
void demo_add_box(demo_shapes *shapes, demo_solid solid);

/* Round about Y. A cone's top has `top_radius`, 1 making it a cylinder; a ring's tube has `tube_radius`. */
void demo_add_cone(demo_shapes *shapes, demo_solid solid, float top_radius);
void demo_add_ring(demo_shapes *shapes, demo_solid solid, float tube_radius);

/* Points into the shapes, which are then freed with demo_shapes_free(). Empty if memory ran out. */
vxp_mesh_desc demo_shapes_desc(const demo_shapes *shapes);
void demo_shapes_free(demo_shapes *shapes);

#endif
