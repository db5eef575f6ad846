// Traces the shadow map of each light: a ray for each texel, from the light's edge to its range. z numbers the light.
#include "render/lights.glsl"
#include "render/trace.glsl"
layout(local_size_x = DRAW_TILE, local_size_y = DRAW_TILE) in;

layout(binding = DRAW_DEPTH, r32f) writeonly uniform image2D maps;

// Rays are traced for this far outside a cone, in cosines, since a lookup blends neighbouring texels.
const float CONE_MARGIN = 0.12;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int light = int(gl_GlobalInvocationID.z);
    vec4 place = light_row(light, LIGHT_PLACE_ROW);
    float radius = light_row(light, LIGHT_COLOR_ROW).w;
#ifdef LIGHTS_2D
    float angle = float(texel.x) * (4.0 / float(LIGHT_MAP_ANGLES - 1));
    float rise = angle <= 2.0 ? angle - 1.0 : 3.0 - angle;
    vec2 direction = normalize(vec2(angle <= 2.0 ? 1.0 - abs(rise) : abs(rise) - 1.0, rise));
    vec2 offset = disc_point(texel.y);
    float along = dot(offset, direction);
    float to_edge = sqrt(along * along + 1.0 - dot(offset, offset)) - along;
    Ray ray = Ray(vec3(place.xy + offset * radius, 0.0), vec3(direction, 0.0), to_edge * radius, place.w + radius);
    Hit hit = trace_casters(ray, params.root, params.caster_mask.xy, INSTANCE_IS_2D, false);
    texel.y += light * LIGHT_MAP_ORIGINS;
#else
    vec3 direction = octahedral_decode(vec2(texel) * (2.0 / float(LIGHT_MAP_SIDE - 1)) - 1.0).xzy;
    vec4 cone = light_row(light, LIGHT_CONE_ROW);
    bool is_lit = dot(cone.xyz, direction) + cone.w + CONE_MARGIN * length(cone.xyz) > 0.0;
    Hit hit = trace_casters(Ray(place.xyz, direction, radius, place.w), is_lit ? params.root : NO_NODE,
                            params.caster_mask.xy, 0u, false);
    texel += map_corner(light);
#endif
    imageStore(maps, texel, vec4(hit.instance != NO_INSTANCE ? 1.0 / max(hit.depth, 1.0e-4 * place.w) : 0.0));
}
