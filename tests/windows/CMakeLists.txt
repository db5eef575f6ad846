# The tests that run on Windows. Debian has neither SDL2 nor cmocka for mingw, so stand_ins/ provides what these tests
# use of the two, and the tests need nothing but the compiler.
set(tests ${PROJECT_SOURCE_DIR}/tests)
set(sources ${PROJECT_SOURCE_DIR}/src)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/generated/glad)
voxphys_generate_glad(tests ${glad} GL_ARB_clip_control)

file(GLOB support CONFIGURE_DEPENDS stand_ins/*.c ${tests}/support/*.c)
add_library(voxphys-test-support STATIC ${support} ${glad}/src/gl.c ${PROJECT_SOURCE_DIR}/examples/host/rubble.c
  ${tests}/bodies/pile.c ${tests}/bodies/yard.c ${tests}/damage/site.c ${tests}/terrain/model.c)
voxphys_configure_target(voxphys-test-support)
target_include_directories(voxphys-test-support PUBLIC stand_ins ${tests} ${PROJECT_SOURCE_DIR}/examples)
target_include_directories(voxphys-test-support SYSTEM PUBLIC ${glad}/include ${PROJECT_BINARY_DIR}/generated/cglm)
target_link_libraries(voxphys-test-support PUBLIC voxphys::voxphys opengl32)

foreach(name IN ITEMS bodies.threads damage.game frozen.edits_0_1 terrain.replay windows.loader windows.paths
                      world.digest world.match world.saved)
  string(REGEX MATCH "^[a-z]+" area ${name})
  string(REPLACE . /test_ source ${name})
  add_executable(${name} ${tests}/${source}.c)
  voxphys_configure_target(${name})
  target_compile_definitions(${name} PRIVATE FIXTURES="${tests}/${area}/data")
  target_link_libraries(${name} PRIVATE voxphys-test-support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS ${area} TIMEOUT 900)
endforeach()

# These parts of voxphys::io need no other library.
target_sources(windows.paths PRIVATE ${sources}/io/common.c ${sources}/io/file.c ${sources}/io/folder.c
  ${sources}/io/kind.c ${sources}/io/path.c ${sources}/base/disk.c ${sources}/base/replace.c)
target_include_directories(windows.paths PRIVATE ${sources})

# Without their libraries, voxphys::io and the programs cannot be linked. Their C code is still compiled for Windows,
# against the build machine's headers of those libraries.
if(VOXPHYS_HOST_INCLUDE AND NOT TARGET voxphys-tool)
  file(GLOB_RECURSE unlinked CONFIGURE_DEPENDS ${sources}/io/*.c ${PROJECT_SOURCE_DIR}/tools/*.c
    ${PROJECT_SOURCE_DIR}/bench/*.c ${PROJECT_SOURCE_DIR}/examples/demo/*.c ${PROJECT_SOURCE_DIR}/examples/host/*.c)
  list(FILTER unlinked EXCLUDE REGEX "/stb\\.c$")
  # Debian's SDL_config.h includes this file, which describes the system.
  file(CONFIGURE OUTPUT generated/sdl/SDL2/_real_SDL_config.h CONTENT
    "#define STDC_HEADERS 1\n#define HAVE_STDINT_H 1\n#define HAVE_MATH_H 1\n#define HAVE_STDIO_H 1\n")
  add_library(voxphys-unlinked OBJECT ${unlinked})
  voxphys_configure_target(voxphys-unlinked)
  target_include_directories(voxphys-unlinked PRIVATE ${sources} ${PROJECT_SOURCE_DIR}/examples)
  target_include_directories(voxphys-unlinked SYSTEM PRIVATE ${glad}/include ${PROJECT_BINARY_DIR}/generated/cglm
    ${CMAKE_CURRENT_BINARY_DIR}/generated/sdl ${VOXPHYS_HOST_INCLUDE}/SDL2 ${VOXPHYS_HOST_INCLUDE}/stb)
  # mingw's intrin.h, which SDL.h includes, would take most of the time.
  target_compile_definitions(voxphys-unlinked PRIVATE __INTRIN_H_)
  target_compile_options(voxphys-unlinked PRIVATE -idirafter${VOXPHYS_HOST_INCLUDE})
  target_link_libraries(voxphys-unlinked PRIVATE voxphys::voxphys)
  add_dependencies(voxphys-unlinked voxphys-test-support) # It generates the GL header.
endif()
