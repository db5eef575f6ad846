# voxphys::io, the file loaders. It uses the core's public API alone.
if(voxphys_io_missing)
  message(STATUS "voxphys: voxphys::io and the asset tool are skipped; to build them, install${voxphys_io_missing}")
  return()
endif()

# tinygltf and Draco have only a C++ interface. Programs still link as C, so the C++ runtime is named as a library.
enable_language(CXX)
foreach(runtime stdc++ c++)
  if(runtime IN_LIST CMAKE_CXX_IMPLICIT_LINK_LIBRARIES)
    list(APPEND voxphys_io_libraries ${runtime})
    list(APPEND voxphys_io_library_names ${runtime})
  endif()
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
if(voxphys_TINYGLTF_library)
  list(FILTER sources EXCLUDE REGEX "/tinygltf\\.cpp$")
endif()
set_source_files_properties(stb.c mesh/gltf/tinygltf.cpp PROPERTIES COMPILE_OPTIONS -w)
add_library(voxphys-io ${sources} ${PROJECT_SOURCE_DIR}/src/base/disk.c ${PROJECT_SOURCE_DIR}/src/base/replace.c)
add_library(voxphys::io ALIAS voxphys-io)
voxphys_configure_target(voxphys-io)
target_include_directories(voxphys-io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(voxphys-io SYSTEM PRIVATE ${voxphys_io_includes} ${PROJECT_BINARY_DIR}/generated/cglm)
target_compile_definitions(voxphys-io PRIVATE VXP_BUILDING)
if(NOT voxphys_TINYGLTF_library)
  target_compile_definitions(voxphys-io PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
endif()
target_link_libraries(voxphys-io PUBLIC voxphys::voxphys PRIVATE ${voxphys_io_libraries})
set_target_properties(voxphys-io PROPERTIES EXPORT_NAME io C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
  CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  LINKER_LANGUAGE C VOXPHYS_LIBRARY_NAMES "${voxphys_io_library_names}"
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
