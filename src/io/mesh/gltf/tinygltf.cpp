/* Compiled only where tinygltf is installed as a header without a library, as vcpkg installs it. */
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
