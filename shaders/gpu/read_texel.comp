// Copies the first channel of one texel to a buffer, for the CPU to read.
#include "lib/shared.h"
layout(local_size_x = 1) in;

layout(std140, binding = PARAMS_BINDING) uniform Params { ivec4 place; };
layout(std430, binding = 0) writeonly buffer Result { float result; };
#ifdef MULTISAMPLE
layout(binding = 0) uniform sampler2DMS source;
#else
layout(binding = 0) uniform sampler2D source;
#endif

void main() {
    result = texelFetch(source, place.xy, 0).x;
}
