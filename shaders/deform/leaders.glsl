// Vertices that coincide have one leader, the first of them, and move as it does. Include it after mesh/triangles.glsl.
layout(std430, binding = DEFORM_LABELS) buffer Leaders { uint leaders[]; };

// Positions this close differ by rounding alone: a few units in the last place of the mesh's largest coordinate.
float weld_distance() {
    return max(uintBitsToFloat(leaders[params.mesh.vertex_count]), 1.0e-20) / 524288.0;
}

// The vertex itself, if an animation of the source has since parted it from its leader.
uint leader_of(uint vertex) {
    uint leader = leaders[vertex];
    if (leader != vertex && largest(abs(mesh_position(leader) - mesh_position(vertex))) > 16.0 * weld_distance()) {
        return vertex;
    }
    return leader;
}
