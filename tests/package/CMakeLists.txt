# A project that uses voxphys as a game would. scripts/check-packages builds it outside the checkout, by each route.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(VOXPHYS_FOLDER)
  add_subdirectory(${VOXPHYS_FOLDER} voxphys)
elseif(VOXPHYS_URL)
  include(FetchContent)
  FetchContent_Declare(voxphys GIT_REPOSITORY ${VOXPHYS_URL} GIT_TAG ${VOXPHYS_TAG})
  FetchContent_MakeAvailable(voxphys)
else()
  find_package(voxphys 0.1 REQUIRED COMPONENTS io)
endif()

add_executable(dig dig.c)
target_link_libraries(dig PRIVATE voxphys::voxphys)

if(TARGET voxphys::io)
  add_executable(convert convert.c)
  target_link_libraries(convert PRIVATE voxphys::io)
endif()
