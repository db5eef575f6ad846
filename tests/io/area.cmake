target_link_libraries(voxphys-test-io PUBLIC ${voxphys_JSON_library})
target_include_directories(voxphys-test-io SYSTEM PUBLIC ${VOXPHYS_JSON_INCLUDE} ${VOXPHYS_STB_INCLUDE})
target_compile_definitions(voxphys-test-io PUBLIC _XOPEN_SOURCE=700)

# stb writes the JPEG and TGA files that the image test reads.
find_library(VOXPHYS_STB_LIBRARY stb REQUIRED)
target_link_libraries(io.image PRIVATE ${VOXPHYS_STB_LIBRARY})

foreach(program io.vat_layouts io.vat_engines)
  target_include_directories(${program} SYSTEM PRIVATE ${VOXPHYS_TINYEXR_INCLUDE})
  target_link_libraries(${program} PRIVATE ${voxphys_TINYEXR_library})
endforeach()

# Wrapping reaches the loaders' own allocations only in a static build; in a shared one the test skips.
target_link_options(io.faults PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)
