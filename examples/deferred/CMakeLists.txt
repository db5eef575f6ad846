# A second host: GLFW, a global glad of its own, and a deferred renderer. It shares nothing with the other programs.
find_package(glfw3 QUIET)
if(NOT glfw3_FOUND)
  message(STATUS "voxphys: GLFW (libglfw3-dev) is missing, so the deferred example is skipped")
  return()
endif()

set(glad ${CMAKE_CURRENT_BINARY_DIR}/generated/glad)
voxphys_generate_glad(deferred ${glad} GL_ARB_clip_control)
add_executable(voxphys-deferred main.c game.c renderer.c tower.c ${glad}/src/gl.c)
voxphys_configure_target(voxphys-deferred)
voxphys_embed_text(voxphys-deferred shader_files ${CMAKE_CURRENT_SOURCE_DIR}/shaders)
target_include_directories(voxphys-deferred SYSTEM PRIVATE ${glad}/include ${PROJECT_BINARY_DIR}/generated/cglm)
target_link_libraries(voxphys-deferred PRIVATE voxphys::voxphys glfw)
