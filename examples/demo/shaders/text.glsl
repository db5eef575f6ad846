// Flat rectangles in pixels from the top left: the overlay's panels and letters.
layout(location = 0) uniform vec4 placement; // Scale in xy, offset in zw.
layout(location = 1) uniform vec4 color;

#ifdef VERTEX
layout(location = 0) in vec2 position;

void main() {
    gl_Position = vec4(position * placement.xy + placement.zw, 0.0, 1.0);
}
#else
out vec4 result;

void main() {
    result = color;
}
#endif
