# The plain C form of wide.h must give the same bits as the SIMD form. A second bodies.threads has its own objects of
# the files that use wide.h, which the linker takes in place of the static library's.
if(NOT BUILD_SHARED_LIBS)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/bodies/*.c)
  add_library(voxphys-bodies-plain OBJECT)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "#include \"bodies/(wide|solver)\\.h\"")
    if(includes)
      target_sources(voxphys-bodies-plain PRIVATE ${source})
    endif()
  endforeach()
  voxphys_configure_target(voxphys-bodies-plain)
  target_include_directories(voxphys-bodies-plain PRIVATE $<TARGET_PROPERTY:voxphys,INCLUDE_DIRECTORIES>)
  target_compile_definitions(voxphys-bodies-plain PRIVATE VXP_NO_SIMD $<TARGET_PROPERTY:voxphys,COMPILE_DEFINITIONS>)
  set_target_properties(voxphys-bodies-plain PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

  add_executable(bodies.plain bodies/test_threads.c $<TARGET_OBJECTS:voxphys-bodies-plain>)
  voxphys_configure_target(bodies.plain)
  target_link_libraries(bodies.plain PRIVATE voxphys-test-bodies)
  set_target_properties(bodies.plain PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME bodies.plain COMMAND Python3::Interpreter ${CMAKE_CURRENT_LIST_DIR}/check_digests.py
    $<TARGET_FILE:bodies.threads> $<TARGET_FILE:bodies.plain>)
  set_tests_properties(bodies.plain PROPERTIES LABELS "bodies;project" TIMEOUT 900)
endif()
