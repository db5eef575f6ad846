/* Finding the contacts between two instances, of which at least one is a terrain.
 *
 * Two solids first touch at a corner and a face, or at two edges. So the corners of each terrain are tested against the
 * other's cells, and the edges of one of them. All of it happens in the space of the second instance, the larger. */
#ifndef VXP_BODIES_COLLISION_H
#define VXP_BODIES_COLLISION_H

#include "bodies/shape.h"
#include "bodies/tuning.h"

#include <voxphys/body.h>

/* When there are more candidates than this, they are thinned out on the way. */
#define VXP_MAX_CANDIDATES 64

typedef struct vxp_contact_point {
    vxp_vec3 anchors[2]; /* On each surface, in that instance's space. */
    vxp_vec3 normal;     /* Out of the second, in its space. */
    float friction, restitution;
    /* What the second exerted on the first as the last tick ended. The friction is in world space. */
    float normal_force;
    vxp_vec3 friction_force;
} vxp_contact_point;

typedef struct vxp_manifold {
    uint32_t count;
    float reuse_distance; /* It holds until the pair has moved this far from `pose`. */
    vxp_pose pose;        /* Of the first in the second's space. */
    vxp_vec3 axis;        /* The collision's, from which the next search starts. */
    vxp_contact_point points[VXP_MAX_CONTACTS];
} vxp_manifold;

typedef struct vxp_candidate {
    vxp_vec3 anchors[2], normal;
    vxp_vec3 point;   /* The first's anchor, at the start, in the second's space. */
    float separation; /* In cells, at the pose where it was found. */
    int32_t match;    /* The old point that it continues, or -1. */
} vxp_candidate;

/* A pose with its rotation as a matrix. */
typedef struct vxp_placement {
    vxp_mat3 axes;
    vxp_vec3 position;
} vxp_placement;

typedef struct vxp_ball {
    vxp_vec3 center;
    float radius;
} vxp_ball;

typedef struct vxp_collision {
    vxp_world *builder; /* NULL on a worker, which may not build tiles. */
    vxp_instance *sides[2];
    const vxp_manifold *old;
    float cell;    /* The smaller cell size. */
    vxp_ball ball; /* Around the first, in its own space. */
    /* Of the first in the second's space: as the sweep starts, where it is tested now, and as it ends. */
    vxp_placement start, now, end;
    /* In the second's space: a direction towards the first along which their hulls overlap little; or zero. */
    vxp_vec3 axis;
    float second_top;      /* How far the second reaches along it. */
    float start_clearance; /* How far beyond that the first begins, at the start. */
    bool is_ahead;         /* `now` is past the start. */
    float gap;             /* How far they can move from `now` before they have a contact. */
    float hit_time;        /* The share of the sweep at which they have met, or INFINITY. */
    bool has_hit;
    float distance; /* The most that a point moves in the sweep. */
    uint32_t count;
    vxp_candidate candidates[VXP_MAX_CANDIDATES];
} vxp_collision;

/* An element of a terrain, in that terrain's cells. */
typedef struct vxp_feature {
    vxp_vec3 center;
    vxp_vec3 outward;   /* -1 or 1 along each axis on whose side it lies, and otherwise 0. */
    int edge_axis;      /* -1 for a corner. */
    float below, above; /* How far an edge may be followed from its centre. */
} vxp_feature;

/* One terrain's elements against the other instance. */
typedef struct vxp_element_pass {
    vxp_collision *collision;
    int side;                                  /* That of the elements. */
    const vxp_terrain_state *terrain, *target; /* The target is NULL for a collider. */
    const vxp_shape *shape, *target_shape;
    vxp_placement placement; /* Of the terrain in the target's space. */
    vxp_bounds target_cells; /* The box, in cells, that holds the target's solid ones. */
    /* In the target's space: all its cells are behind this plane. The normal is zero if no such plane is known. */
    vxp_vec3 plane_normal;
    float plane_offset;
} vxp_element_pass;

/* The smaller cell size of two instances. */
float vxp_pair_cell(const vxp_instance *a, const vxp_instance *b);

/* The farthest that a point of the ball moves between two poses. */
float vxp_pose_distance(vxp_ball ball, vxp_pose from, vxp_pose to);

/* Chooses the sides, and makes sure that small ones have their shapes. The caller may then set `old`. This call and the
 * next give VXP_PENDING if they lack a tile that they may not build. */
vxp_result vxp_collision_start(vxp_collision *collision, vxp_world *builder, vxp_instance *a, vxp_instance *b);

/* Gathers candidates while the first moves from `start` to `end` in the second's space. */
vxp_result vxp_collision_sweep(vxp_collision *collision, vxp_pose start, vxp_pose end);

/* After a sweep: the share of it that the first can go before it sinks into the second, or INFINITY. */
float vxp_collision_time(const vxp_collision *collision);

/* Replaces a manifold, which may be the collision's `old`, with the best of the candidates. */
void vxp_collision_finish(const vxp_world *world, vxp_collision *collision, vxp_manifold *manifold);

/* The material at one side of a contact; 0 for a solid border. */
uint8_t vxp_contact_material(const vxp_instance *instance, vxp_vec3 anchor, vxp_vec3 outward);

/* Adds a contact at `anchor`, in the space of `side`, with a normal out of the other side, in that one's space. */
void vxp_collision_add(vxp_collision *collision, int side, vxp_vec3 anchor, vxp_vec3 normal, float separation);

/* Keeps at most VXP_MAX_CONTACTS of the candidates. */
void vxp_collision_reduce(vxp_collision *collision);

/* Each tests the pose `now`. The border is that of the other side. */
vxp_result vxp_collide_terrains(vxp_collision *collision);
vxp_result vxp_collide_with_collider(vxp_collision *collision, int terrain_side);
vxp_result vxp_collide_with_border(vxp_collision *collision, int terrain_side);

/* Tests the elements of some tiles that are near the target's cells. */
void vxp_search_tiles(const vxp_element_pass *pass, vxp_region tiles, bool with_edges);

/* large_pairs.c: the same for two large terrains, whose tiles it builds as it needs them. */
bool vxp_is_large_pair(const vxp_element_pass *pass, const vxp_region tiles[2]);
vxp_result vxp_search_large(const vxp_element_pass *pass, vxp_region tiles, bool with_edges);

/* Tests one element against the target's cells. */
void vxp_collide_element(const vxp_element_pass *pass, const vxp_feature *feature);

/* Sets all but the shapes. */
vxp_element_pass vxp_element_pass_of(vxp_collision *collision, int side);

/* The tiles of a terrain that a box of its space reaches, as far as they can have solid cells. It may be empty. */
vxp_region vxp_tiles_near(const vxp_instance *instance, vxp_bounds box);

/* An element, set in from its corner or edge by `rounding` cells. */
static inline vxp_feature vxp_feature_of(const vxp_quad *quad, uint32_t lane, vxp_element_kind kind,
                                         vxp_vec3 tile_origin, float rounding) {
    static const float reaches[2] = {VXP_SHORT_EDGE_REACH, VXP_LONG_EDGE_REACH};
    static const float sides[VXP_TENTHS] = {[VXP_ELEMENT_LOW] = -1.0f, [VXP_ELEMENT_HIGH] = 1.0f};
    const uint8_t x = quad->rows[0][lane], y = quad->rows[1][lane], z = quad->rows[2][lane];
    const uint8_t flags = quad->rows[3][lane];
    const vxp_ivec3 cell = {x / VXP_TENTHS, y / VXP_TENTHS, z / VXP_TENTHS};
    const vxp_vec3 outward = {sides[x % VXP_TENTHS], sides[y % VXP_TENTHS], sides[z % VXP_TENTHS]};
    const int edge_axis = (y % VXP_TENTHS == VXP_ELEMENT_MIDDLE) + 2 * (z % VXP_TENTHS == VXP_ELEMENT_MIDDLE);
    const vxp_vec3 place = vxp_add_scaled(vxp_add(vxp_to_vec3(cell), vxp_splat(0.5f)), outward, 0.5f - rounding);
    return (vxp_feature){.center = vxp_add(tile_origin, place),
                         .outward = outward,
                         .edge_axis = kind == VXP_EDGE_ELEMENTS ? edge_axis : -1,
                         .below = reaches[(flags & VXP_ELEMENT_GOES_ON_BELOW) != 0],
                         .above = reaches[(flags & VXP_ELEMENT_GOES_ON_ABOVE) != 0]};
}

static inline vxp_placement vxp_placement_of(vxp_pose pose) {
    return (vxp_placement){vxp_mat3_of(pose.rotation), pose.position};
}

static inline vxp_vec3 vxp_place_point(const vxp_placement *placement, vxp_vec3 point) {
    return vxp_add(vxp_mat3_apply(&placement->axes, point), placement->position);
}

static inline vxp_vec3 vxp_unplace_point(const vxp_placement *placement, vxp_vec3 point) {
    return vxp_mat3_unapply(&placement->axes, vxp_sub(point, placement->position));
}

static inline vxp_placement vxp_placement_inverse(const vxp_placement *placement) {
    const vxp_mat3 *m = &placement->axes;
    return (vxp_placement){{{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}},
                           vxp_unplace_point(placement, (vxp_vec3){0})};
}

static inline vxp_bounds vxp_place_box(const vxp_placement *placement, vxp_bounds box) {
    const vxp_vec3 middle = vxp_bounds_center(box), center = vxp_place_point(placement, middle);
    const vxp_vec3 reach = vxp_mat3_reach(&placement->axes, vxp_sub(box.max, middle));
    return (vxp_bounds){vxp_sub(center, reach), vxp_add(center, reach)};
}

static inline vxp_vec3 vxp_placement_axis(const vxp_placement *placement, int axis) {
    const vxp_vec3 *const axes[3] = {&placement->axes.x, &placement->axes.y, &placement->axes.z};
    return *axes[axis];
}

/* Zero for the axis -1. */
static inline vxp_vec3 vxp_unit_vector(int axis, float length) {
    return (vxp_vec3){axis == 0 ? length : 0.0f, axis == 1 ? length : 0.0f, axis == 2 ? length : 0.0f};
}

static inline vxp_vec3 vxp_tile_origin(vxp_ivec3 tile) {
    return vxp_scale(vxp_to_vec3(tile), VXP_TILE_SIDE);
}

static inline const vxp_terrain_state *vxp_instance_terrain(const vxp_instance *instance) {
    return instance->desc.kind == VXP_INSTANCE_TERRAIN ? instance->desc.object : NULL;
}

#endif
