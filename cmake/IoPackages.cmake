# Finds the libraries that voxphys::io needs.
#
# A library's own CMake package comes first, as vcpkg and MSYS2 expect, because it knows what a static library must be
# linked with. Without one, the header and the library are searched for by name.

set(voxphys_io_missing "")       # Debian packages, for a message.
set(voxphys_io_includes "")
set(voxphys_io_libraries "")     # For target_link_libraries().
set(voxphys_io_library_names "") # For pkg-config.
set(voxphys_io_packages "")      # The CMake packages that an installed static library must find again.

# voxphys_find_io_package(<name> <Debian package> <header> [LIBRARY <file name>] [PACKAGE <name>]
#                         [TARGETS <target>...] [MAY_BE_HEADER_ONLY])
# Sets VOXPHYS_<name>_INCLUDE, and voxphys_<name>_library, which is empty for a header-only library.
macro(voxphys_find_io_package name debian_package header)
  cmake_parse_arguments(wanted MAY_BE_HEADER_ONLY "LIBRARY;PACKAGE" TARGETS ${ARGN})
  set(library "")
  if(wanted_PACKAGE)
    find_package(${wanted_PACKAGE} CONFIG QUIET)
  endif()
  foreach(target IN LISTS wanted_TARGETS)
    if(TARGET ${target} AND NOT library)
      set(library ${target})
      list(APPEND voxphys_io_libraries ${target})
      list(APPEND voxphys_io_packages ${wanted_PACKAGE})
    endif()
  endforeach()
  if(wanted_LIBRARY AND NOT library)
    find_library(VOXPHYS_${name}_LIBRARY ${wanted_LIBRARY})
    if(VOXPHYS_${name}_LIBRARY)
      set(library ${VOXPHYS_${name}_LIBRARY})
      # An installed package names the library, and not its path on this machine.
      list(APPEND voxphys_io_libraries $<BUILD_INTERFACE:${library}> $<INSTALL_INTERFACE:${wanted_LIBRARY}>)
    endif()
  endif()
  if(library)
    list(APPEND voxphys_io_library_names ${wanted_LIBRARY})
  endif()
  set(voxphys_${name}_library ${library})

  find_path(VOXPHYS_${name}_INCLUDE ${header} PATH_SUFFIXES stb)
  list(APPEND voxphys_io_includes ${VOXPHYS_${name}_INCLUDE})
  if(NOT VOXPHYS_${name}_INCLUDE OR NOT (library OR wanted_MAY_BE_HEADER_ONLY))
    string(APPEND voxphys_io_missing " ${debian_package}")
  endif()
endmacro()

# tinygltf must be linked before Draco: Debian's Draco exports the functions of another version of tinygltf.
voxphys_find_io_package(TINYGLTF libtinygltf-dev tiny_gltf.h
  LIBRARY tinygltf PACKAGE TinyGLTF TARGETS TinyGLTF::TinyGLTF MAY_BE_HEADER_ONLY)
voxphys_find_io_package(DRACO libdraco-dev draco/compression/decode.h
  LIBRARY draco PACKAGE draco TARGETS draco::draco)
voxphys_find_io_package(ASSIMP libassimp-dev assimp/cimport.h
  LIBRARY assimp PACKAGE assimp TARGETS assimp::assimp)
voxphys_find_io_package(JSON libjson-c-dev json-c/json.h
  LIBRARY json-c PACKAGE json-c TARGETS json-c::json-c)
voxphys_find_io_package(TINYEXR libtinyexr-dev tinyexr.h
  LIBRARY tinyexr PACKAGE tinyexr TARGETS tinyexr::tinyexr unofficial::tinyexr::tinyexr)
voxphys_find_io_package(STB libstb-dev stb_image.h MAY_BE_HEADER_ONLY)
