target_link_libraries(voxphys-test-io PUBLIC ${VOXPHYS_JSON_LIBRARY})
target_include_directories(voxphys-test-io SYSTEM PUBLIC ${VOXPHYS_JSON_INCLUDE} ${VOXPHYS_STB_INCLUDE})
target_compile_definitions(voxphys-test-io PUBLIC _XOPEN_SOURCE=700)

# stb writes the JPEG and TGA files that the image test reads.
find_library(VOXPHYS_STB_LIBRARY stb REQUIRED)
target_link_libraries(io.image PRIVATE ${VOXPHYS_STB_LIBRARY})
