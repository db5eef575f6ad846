# voxphys::voxphys. It links neither GL nor a window library: the host passes its loader.

find_path(VOXPHYS_CGLM_INCLUDE cglm/cglm.h NO_CMAKE_FIND_ROOT_PATH)
if(NOT VOXPHYS_CGLM_INCLUDE)
  message(FATAL_ERROR "voxphys needs the cglm headers: install libcglm-dev, or set VOXPHYS_CGLM_INCLUDE")
endif()
# A private copy, so that a cross build does not get the build machine's whole /usr/include with it.
file(COPY ${VOXPHYS_CGLM_INCLUDE}/cglm DESTINATION ${PROJECT_BINARY_DIR}/generated/cglm)

set(glad ${PROJECT_BINARY_DIR}/generated/glad)
string(JOIN , extensions GL_ARB_clip_control GL_ARB_buffer_storage GL_ARB_query_buffer_object GL_KHR_robustness
  GL_ARB_parallel_shader_compile GL_KHR_parallel_shader_compile)
voxphys_generate_glad(core ${glad} ${extensions} --mx)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/io/")
add_library(voxphys ${core_sources} ${glad}/src/gl.c)
add_library(voxphys::voxphys ALIAS voxphys)
voxphys_configure_target(voxphys)
voxphys_embed_text(voxphys vxp_shader_files ${PROJECT_SOURCE_DIR}/shaders)
target_include_directories(voxphys
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)
target_include_directories(voxphys SYSTEM PRIVATE ${glad}/include ${PROJECT_BINARY_DIR}/generated/cglm)
# glad's two globals are renamed, so that the host may link a glad of its own.
target_compile_definitions(voxphys PRIVATE VXP_BUILDING
  gladLoadGLContext=vxp_glad_load gladLoadGLContextUserPtr=vxp_glad_load_with_user)
target_compile_definitions(voxphys PRIVATE VXP_VALIDATE=$<OR:$<CONFIG:Debug>,$<BOOL:${VOXPHYS_VALIDATE}>>)
if(BUILD_SHARED_LIBS)
  target_compile_definitions(voxphys PUBLIC VXP_SHARED)
endif()
set_target_properties(voxphys PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
