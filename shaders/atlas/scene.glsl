// The scene's instances, and the walk of its tree for a box.
//
//     for (Walk walk = start_walk(root); next_instance(walk, low, high, mask);) { ... walk.instance ... }
//
// The order of a walk depends on the tree's history. A result must not, so break ties by instance_order().
#include "atlas/address.glsl"

layout(binding = ATLAS_NODES_UNIT) uniform usampler2DArray atlas_nodes;
layout(binding = ATLAS_INSTANCES_UNIT) uniform usampler2DArray atlas_instances;

// An instance has three poses, and each of these is the first of a pose's two texels.
const uint TICK_POSE = 2u;    // As the current tick ends.
const uint EARLIER_POSE = 4u; // As it begins.
const uint DRAWN_POSE = 6u;

uvec4 instance_texel(uint instance, uint texel) {
    return texelFetch(atlas_instances, atlas_texel(instance * INSTANCE_TEXELS + texel), 0);
}

struct Pose {
    vec3 position;
    float scale; // A grid's cell size, or a rounded box's rounding.
    vec4 rotation;
};

Pose instance_pose(uint instance, uint which) {
    vec4 first = uintBitsToFloat(instance_texel(instance, which));
    return Pose(first.xyz, first.w, uintBitsToFloat(instance_texel(instance, which + 1u)));
}

// Rises with each instance that is created.
uint instance_order(uint instance) {
    return instance_texel(instance, 0u).z;
}

// The id of its terrain, field or collider.
uvec2 instance_handle(uint instance) {
    return instance_texel(instance, 8u).xy;
}

// The instance's flags, or 0 if it is on none of the layers of `mask`.
uint selected_flags(uint instance, uvec2 mask) {
    uvec4 head = instance_texel(instance, 0u);
    return (head.xy & mask) != uvec2(0u) ? head.w : 0u;
}

// Of a field or a collider.
uint flags_material(uint flags) {
    return bitfieldExtract(flags, INSTANCE_MATERIAL_SHIFT, 8);
}

vec3 collider_half_extents(uint instance) {
    return uintBitsToFloat(instance_texel(instance, 1u).xyz);
}

struct Node {
    vec3 low, high;
    uvec2 links;
};

Node node_at(uint node) {
    uvec4 first = texelFetch(atlas_nodes, atlas_texel(node * NODE_TEXELS), 0);
    uvec4 second = texelFetch(atlas_nodes, atlas_texel(node * NODE_TEXELS + 1u), 0);
    return Node(uintBitsToFloat(first.xyz), uintBitsToFloat(uvec3(first.w, second.xy)), second.zw);
}

uvec2 node_links(uint node) {
    return texelFetch(atlas_nodes, atlas_texel(node * NODE_TEXELS + 1u), 0).zw;
}

uvec2 children_of(uvec2 links) {
    return links & NO_NODE;
}

uint parent_of(uvec2 links) {
    return (links.x >> NODE_LINK_BITS | (links.y >> NODE_LINK_BITS) << (32 - NODE_LINK_BITS)) & NO_NODE;
}

bool is_leaf(uvec2 links) {
    return int(links.y) < 0;
}

// The next node in depth-first order that is not below this one. Climbing takes the place of a stack.
uint node_after(uint node, uint parent) {
    while (parent != NO_NODE) {
        uvec2 links = node_links(parent);
        if (children_of(links).x == node) {
            return children_of(links).y;
        }
        node = parent;
        parent = parent_of(links);
    }
    return NO_NODE;
}

struct Walk {
    uint node;     // The next one to test.
    uint instance; // The one that was found last, and its flags.
    uint flags;
};

Walk start_walk(uint root) {
    return Walk(root, NO_INSTANCE, 0u);
}

struct Box {
    vec3 low, high;
};

// The box around an instance's path through this tick. Its leaf is larger, by an amount that depends on its history.
Box swept_box(uint instance) {
    vec4 first = uintBitsToFloat(instance_texel(instance, 8u));
    vec4 second = uintBitsToFloat(instance_texel(instance, 9u));
    return Box(vec3(first.zw, second.x), second.yzw);
}

bool sweeps_box(uint instance, vec3 low, vec3 high) {
    Box swept = swept_box(instance);
    return all(lessThanEqual(swept.low, high)) && all(greaterThanEqual(swept.high, low));
}

// Finds the next instance on the layers of `mask` whose box overlaps the given one during this tick.
bool next_instance(inout Walk walk, vec3 low, vec3 high, uvec2 mask) {
    walk.flags = 0u;
    while (walk.node != NO_NODE && walk.flags == 0u) {
        Node node = node_at(walk.node);
        bool overlaps = all(lessThanEqual(node.low, high)) && all(greaterThanEqual(node.high, low));
        if (overlaps && !is_leaf(node.links)) {
            walk.node = children_of(node.links).x;
        } else {
            walk.node = node_after(walk.node, parent_of(node.links));
            if (overlaps) {
                walk.instance = children_of(node.links).x;
                walk.flags = selected_flags(walk.instance, mask);
                if ((walk.flags & INSTANCE_HAS_MOVED) != 0u && !sweeps_box(walk.instance, low, high)) {
                    walk.flags = 0u;
                }
            }
        }
    }
    return walk.flags != 0u;
}
