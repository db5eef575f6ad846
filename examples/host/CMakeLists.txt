# What the demo, the tool, the benchmark and the tests share as hosts: an SDL2 context and a global glad of their own.
if(NOT TARGET SDL2::SDL2)
  message(STATUS "voxphys: SDL2 (libsdl2-dev) is missing, so the programs and the tests that need it are skipped")
  return()
endif()

set(glad ${CMAKE_CURRENT_BINARY_DIR}/generated/glad)
voxphys_generate_glad(host ${glad} GL_ARB_clip_control)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(voxphys-host STATIC ${sources} ${glad}/src/gl.c)
voxphys_configure_target(voxphys-host)
target_include_directories(voxphys-host PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_include_directories(voxphys-host SYSTEM PUBLIC ${glad}/include ${PROJECT_BINARY_DIR}/generated/cglm)
# SDL.h would include every x86 intrinsic, which triples the time to compile or lint a file.
target_compile_definitions(voxphys-host PUBLIC SDL_DISABLE_IMMINTRIN_H SDL_DISABLE_MMINTRIN_H SDL_DISABLE_XMMINTRIN_H
  SDL_DISABLE_EMMINTRIN_H SDL_DISABLE_PMMINTRIN_H)
if(WIN32)
  # SDL2main gives main() its arguments in UTF-8.
  target_link_libraries(voxphys-host PUBLIC SDL2::SDL2main)
endif()
target_link_libraries(voxphys-host PUBLIC voxphys::voxphys SDL2::SDL2)
