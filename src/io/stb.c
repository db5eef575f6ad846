#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#include <stb_image.h>
#undef STB_IMAGE_IMPLEMENTATION

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include "io/stb.h"

const vxp_stb_functions vxp_stb = {
    .read_size = stbi_info_from_memory,
    .decode_8 = stbi_load_from_callbacks,
    .decode_16 = stbi_load_16_from_callbacks,
    .failure_reason = stbi_failure_reason,
    .encode_png = stbi_write_png_to_func,
};
