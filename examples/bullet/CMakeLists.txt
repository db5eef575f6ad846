# A game with its own physics engine. It needs no GL.
find_package(Bullet QUIET)
if(NOT BULLET_FOUND)
  message(STATUS "voxphys: Bullet (libbullet-dev) is missing, so the Bullet example is skipped")
  return()
endif()

enable_language(CXX)
add_executable(voxphys-bullet door.cpp voxel_body.cpp)
set_target_properties(voxphys-bullet PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_include_directories(voxphys-bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(voxphys-bullet PRIVATE voxphys::voxphys ${BULLET_LIBRARIES})
