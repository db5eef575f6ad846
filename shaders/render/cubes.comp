// Ray-casts small cubes, one a thread. The first pass keeps each pixel's least depth, and with COLOR_PASS a second
// colours the pixels that the cube won, or with SURFACES gives them its number. Cubes too large for this are listed for
// instancing; with DEPTH_ONLY none is.
#include "render/cube_source.glsl"
#include "render/hidden.glsl"
layout(local_size_x = CHUNK_SLOTS) in;

layout(binding = DRAW_DEPTH, r32ui) uniform uimage2D depths;
layout(binding = DRAW_COLOR, r32ui) uniform uimage2D colors;
layout(std430, binding = DRAW_LARGE) buffer Large {
    LargeHeader large;
    uvec4 large_cubes[];
};

void list_cube(uint place, Cube cube, uint number) {
#ifdef GBUFFER
    CubeDetails details = load_details(number);
    large_cubes[place * 4u] = floatBitsToUint(vec4(cube.position, cube.size));
    large_cubes[place * 4u + 1u] = uvec4(pack_turn(cube.rotation), pack_turn(details.earlier_rotation));
    large_cubes[place * 4u + 2u] = uvec4(floatBitsToUint(details.earlier_position), pack_color(to_srgb(cube.color)));
    uint glow_and_material = packHalf2x16(vec2(cube_glow(cube), 0.0)) | details.material << 16;
    large_cubes[place * 4u + 3u] = uvec4(params.object_handle.xy, details.tag, glow_and_material);
#else
    large_cubes[place * 3u] = floatBitsToUint(vec4(cube.position, cube.size));
    large_cubes[place * 3u + 1u] = floatBitsToUint(cube.rotation);
    large_cubes[place * 3u + 2u] = floatBitsToUint(vec4(cube.color, cube.glow));
#endif
}

uint own_group() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint own_number() {
    return own_group() * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
}

#define OWN_POSTPONED_WORD large.postponed[own_group() / 32u % POSTPONED_WORDS]

// Whether this dispatch may pass over a cube, because it is hidden or belongs to the other round of depths.
bool is_skipped(ivec2 first, ivec2 last, float nearest) {
#if defined(DEPTH_ONLY)
    return false;
#elif defined(COLOR_PASS)
    return is_hidden(first, last, nearest, false);
#else
    bool is_postponed = last.x - first.x >= MIN_POSTPONED_WIDTH && is_hidden(first, last, nearest, true);
    if (params.is_second_round != 0u) {
        return !is_postponed || is_hidden(first, last, nearest, false);
    }
    if (is_postponed && (OWN_POSTPONED_WORD >> own_group() % 32u & 1u) == 0u) {
        atomicOr(OWN_POSTPONED_WORD, 1u << own_group() % 32u);
    }
    return is_postponed;
#endif
}

// False if the cube has to be ray-cast after all, because the list is full.
bool leave_to_instancing(Cube cube) {
#if defined(DEPTH_ONLY)
    return false;
#elif defined(COLOR_PASS)
    return large.wanted <= MAX_LARGE_CUBES;
#else
    uint index = atomicAdd(large.wanted, 1u);
    if (index >= MAX_LARGE_CUBES) {
        return false;
    }
    atomicMax(large.draw.y, index + 1u);
    list_cube(index, cube, own_number());
    return true;
#endif
}

#ifdef COLOR_PASS
// The three faces that the eye can see.
uvec3 face_colors(Cube cube, mat3 axes, vec3 local_direction, float depth) {
#ifdef SURFACES
    return uvec3(params.first_cube + own_number());
#else
    float sun = cube_sunlit(cube);
    uvec3 words;
    for (int axis = 0; axis < 3; axis++) {
        words[axis] =
            pack_color(to_srgb(face_light(cube, local_direction[axis] > 0.0 ? -axes[axis] : axes[axis], sun, depth)));
    }
    return words;
#endif
}
#endif

void cast_rays(Cube cube, mat3 axes, vec2 centre, float depth, ivec2 first, ivec2 last) {
    // Rays in the cube's frame, in which it spans -1 to 1, from where they cross the depth of its centre.
    mat3 to_local = transpose(axes) * (2.0 / cube.size);
    vec3 direction = to_local * CAMERA_DIRECTION(params.camera, centre);
    mat2x3 turn = to_local * mat2x3(params.camera.direction[1].xyz, params.camera.direction[2].xyz);
    mat2x3 shift = to_local * mat2x3(params.camera.origin[1].xyz, params.camera.origin[2].xyz) + turn * depth;
#ifdef COLOR_PASS
    uvec3 words = face_colors(cube, axes, direction, depth);
#endif
    for (ivec2 pixel = first; pixel.y <= last.y;
         pixel = pixel.x < last.x ? pixel + ivec2(1, 0) : ivec2(first.x, pixel.y + 1)) {
        vec2 away = vec2(pixel) + 0.5 - centre;
        vec3 per_unit = 1.0 / (direction + turn * away + 1.0e-12);
        vec3 middles = -(shift * away) * per_unit;
        vec3 entries = middles - abs(per_unit);
        vec3 exits = middles + abs(per_unit);
        float entry = max(max(entries.x, entries.y), entries.z);
        if (entry > min(min(exits.x, exits.y), exits.z)) {
            continue;
        }
        uint key = depth_key(depth + entry);
#ifdef COLOR_PASS
        // The two passes are compiled apart, and may round differently.
        if (key <= imageLoad(depths, pixel).x + 4u) {
            imageAtomicMin(colors, pixel, entry == entries.x ? words.x : entry == entries.y ? words.y : words.z);
        }
#else
        imageAtomicMin(depths, pixel, key);
#endif
    }
}

void main() {
    if (params.is_second_round != 0u && (OWN_POSTPONED_WORD >> own_group() % 32u & 1u) == 0u) {
        return;
    }
    Cube cube;
    if (!load_cube(own_number(), cube)) {
        return;
    }
    mat3 axes =
        mat3(vxp_cube_turn(cube.rotation, vec3(1.0, 0.0, 0.0)), vxp_cube_turn(cube.rotation, vec3(0.0, 1.0, 0.0)),
             vxp_cube_turn(cube.rotation, vec3(0.0, 0.0, 1.0)));
    vec4 projected = CAMERA_PROJECT(params.camera, cube.position);
    vec3 half_size = vec3(0.5 * cube.size);
    float depth_reach = dot(abs(params.camera.to_depth.xyz * axes), half_size);
    if (projected.z + depth_reach < params.camera.near_depth || projected.z - depth_reach > params.camera.far_depth) {
        return;
    }
    vec2 limit = vec2(params.camera.width, params.camera.height);
    if (projected.z - depth_reach < params.camera.near_depth) {
        // It crosses the near plane, which only the rasterizer can clip it to.
        vec2 slack = vec2(cube.size * (params.camera.pixels_per_unit + limit.x + limit.y));
        if (params.is_second_round == 0u &&
            all(lessThan(abs(projected.xy - 0.5 * limit * projected.w), 0.5 * limit * abs(projected.w) + slack))) {
            leave_to_instancing(cube);
        }
        return;
    }
    vec2 centre = projected.xy / projected.w;
    vec2 reach = vec2(dot(abs((params.camera.to_x.xyz - centre.x * params.camera.to_w.xyz) * axes), half_size),
                      dot(abs((params.camera.to_y.xyz - centre.y * params.camera.to_w.xyz) * axes), half_size)) /
                 (projected.w - depth_reach * params.camera.window.z);
    vec2 first = max(ceil(centre - reach - 0.5), vec2(0.0));
    vec2 last = min(floor(centre + reach - 0.5), limit - 1.0);
    if (any(greaterThan(first, last)) || is_skipped(ivec2(first), ivec2(last), projected.z - depth_reach) ||
        (2.0 * max(reach.x, reach.y) > params.compute_pixels && leave_to_instancing(cube))) {
        return;
    }
    cast_rays(cube, axes, centre, projected.z, ivec2(first), ivec2(min(last, first + MAX_CUBE_PIXELS)));
}
