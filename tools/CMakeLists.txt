# `voxphys`, the asset tool.
if(NOT TARGET voxphys::io OR NOT TARGET voxphys-host)
  message(STATUS "voxphys: the asset tool needs voxphys::io and SDL2, so it is skipped")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(voxphys-tool ${sources})
voxphys_configure_target(voxphys-tool)
target_link_libraries(voxphys-tool PRIVATE voxphys-host voxphys::io)
set_target_properties(voxphys-tool PROPERTIES OUTPUT_NAME voxphys)
