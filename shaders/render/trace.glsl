// A ray against all terrains: down the scene's tree, the nearer child first, and through each grid that it meets.
#include "atlas/cast.glsl"

const int MAX_RAY_STEPS = 4096;
const float NEVER = 3.0e38;

// The points origin + direction * depth, for depths from `near` to `far`.
struct Ray {
    vec3 origin, direction;
    float near, far;
};

struct Hit {
    uint instance; // NO_INSTANCE for none.
    uint flags;
    float depth;
    ivec3 cell;
    int axis; // Of the face.
};

struct RayWalk {
    uint node;  // The next one to test.
    uint trail; // In place of a stack, a bit for each level above that node: its sibling there is still to be tested.
};

float entry_depth(Node node, vec3 origin, vec3 per_unit, float near) {
    vec3 to_low = (node.low - origin) * per_unit;
    vec3 to_high = (node.high - origin) * per_unit;
    vec3 entries = min(to_low, to_high);
    vec3 exits = max(to_low, to_high);
    float entry = max(max(entries.x, entries.y), max(entries.z, near));
    return entry <= min(min(exits.x, exits.y), exits.z) ? entry : NEVER;
}

void climb_to_sibling(inout RayWalk walk, uint parent) {
    uint node = walk.node;
    walk.node = NO_NODE;
    while (walk.trail != 0u && walk.node == NO_NODE) {
        uvec2 links = node_links(parent);
        if ((walk.trail & 1u) != 0u) {
            walk.node = children_of(links).x ^ children_of(links).y ^ node;
            walk.trail ^= 1u;
        } else {
            walk.trail >>= 1;
            node = parent;
            parent = parent_of(links);
        }
    }
}

// The next instance whose box the ray enters by the depth `limit`, or NO_INSTANCE.
uint next_on_ray(inout RayWalk walk, Ray ray, vec3 per_unit, float limit) {
    uint instance = NO_INSTANCE;
    while (walk.node != NO_NODE && instance == NO_INSTANCE) {
        Node node = node_at(walk.node);
        uvec2 links = node.links;
        bool is_met = entry_depth(node, ray.origin, per_unit, ray.near) <= limit;
        while (is_met && !is_leaf(links)) {
            uvec2 children = children_of(links);
            Node first = node_at(children.x);
            Node second = node_at(children.y);
            vec2 depths = vec2(entry_depth(first, ray.origin, per_unit, ray.near),
                               entry_depth(second, ray.origin, per_unit, ray.near));
            is_met = min(depths.x, depths.y) <= limit;
            walk.node = depths.x <= depths.y ? children.x : children.y;
            walk.trail = walk.trail << 1 | uint(max(depths.x, depths.y) <= limit);
            links = depths.x <= depths.y ? first.links : second.links;
        }
        instance = is_met ? children_of(links).x : NO_INSTANCE;
        climb_to_sibling(walk, parent_of(links));
    }
    return instance;
}

// A 2D terrain is the plane through the middle of its layer. Of two in one plane, the older is in front.
void trace_plane(inout Hit best, Ray ray, uint instance, Grid grid, Pose pose) {
    vec3 origin = vxp_unrotate(pose.rotation, ray.origin - pose.position) / pose.scale;
    vec3 direction = vxp_unrotate(pose.rotation, ray.direction) / pose.scale;
    float depth = (0.5 - origin.z) / direction.z;
    vec2 point = origin.xy + direction.xy * depth;
    bool is_in_front = depth < best.depth || (depth == best.depth && best.instance != NO_INSTANCE &&
                                              instance_order(instance) < instance_order(best.instance));
    if (depth >= ray.near && is_in_front && all(greaterThanEqual(point, vec2(0.0))) &&
        all(lessThan(point, vec2(grid.size.xy))) && grid_is_solid(grid, ivec3(point, 0))) {
        best = Hit(instance, grid.flags, depth, ivec3(point, 0), 2);
    }
}

void trace_cells(inout Hit best, Ray ray, uint instance, Grid grid, Pose pose) {
    // Only the depths that the grid can span, which keeps the ray's fractions precise.
    vec3 half_size = vec3(grid.size) * (0.5 * pose.scale);
    float per_length_squared = 1.0 / dot(ray.direction, ray.direction);
    vec3 to_center = pose.position + vxp_rotate(pose.rotation, half_size) - ray.origin;
    float middle = dot(to_center, ray.direction) * per_length_squared;
    float half_span = 1.01 * sqrt(dot(half_size, half_size) * per_length_squared);
    float first = max(ray.near, middle - half_span);
    float last = min(best.depth, middle + half_span);
    if (first < last) {
        Cast found = grid_cast(grid, grid_point(grid, pose, ray.origin + ray.direction * first),
                               grid_vector(grid, pose, ray.direction * (last - first)), MAX_RAY_STEPS);
        if (found.outcome == CAST_HIT) {
            best = Hit(instance, grid.flags, mix(first, last, found.fraction), found.cell, found.axis);
        }
    }
}

Hit no_hit(Ray ray) {
    return Hit(NO_INSTANCE, 0u, min(ray.far, 1.0e38), ivec3(0), 0);
}

vec3 per_unit_of(Ray ray) {
    return 1.0 / mix(ray.direction, vec3(1.0e-20), lessThan(abs(ray.direction), vec3(1.0e-20)));
}

// The first terrain on the layers of `mask`, at the poses of the picture. Solid borders are not drawn.
Hit trace(Ray ray, uint root, uvec2 mask, bool meets_2d) {
    Hit best = no_hit(ray);
    vec3 per_unit = per_unit_of(ray);
    RayWalk walk = RayWalk(root, 0u);
    while (walk.node != NO_NODE) {
        uint instance = next_on_ray(walk, ray, per_unit, best.depth);
        uint flags = instance != NO_INSTANCE ? selected_flags(instance, mask) : 0u;
        if ((flags & INSTANCE_IS_TERRAIN) != 0u) {
            Grid grid = grid_of(instance, flags & ~INSTANCE_HAS_SOLID_BORDER);
            Pose pose = instance_pose(instance, DRAWN_POSE);
            if (!grid_is_2d(grid)) {
                trace_cells(best, ray, instance, grid, pose);
            } else if (meets_2d) {
                trace_plane(best, ray, instance, grid, pose);
            }
        }
    }
    return best;
}

// A shadow ray against the 3D terrains on the layers of `mask`, or with INSTANCE_IS_2D as `dimension` against the 2D
// ones, which are then endless along z. With `takes_any` it ends at the first hit that it finds, near or far.
Hit trace_casters(Ray ray, uint root, uvec2 mask, uint dimension, bool takes_any) {
    Hit best = no_hit(ray);
    vec3 per_unit = per_unit_of(ray);
    RayWalk walk = RayWalk(root, 0u);
    while (walk.node != NO_NODE && !(takes_any && best.instance != NO_INSTANCE)) {
        uint instance = next_on_ray(walk, ray, per_unit, best.depth);
        uint flags = instance != NO_INSTANCE ? selected_flags(instance, mask) : 0u;
        if ((flags & (INSTANCE_IS_TERRAIN | INSTANCE_IS_2D)) == (INSTANCE_IS_TERRAIN | dimension)) {
            trace_cells(best, ray, instance, grid_of(instance, dimension), instance_pose(instance, DRAWN_POSE));
        }
    }
    return best;
}
