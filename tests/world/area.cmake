target_compile_definitions(world.saved PRIVATE FIXTURES="${CMAKE_CURRENT_LIST_DIR}/data")
target_compile_definitions(world.saved_debris PRIVATE FIXTURES="${CMAKE_CURRENT_LIST_DIR}/data")

if(TARGET voxphys-bullet)
  add_test(NAME world.bullet COMMAND voxphys-bullet)
  set_tests_properties(world.bullet PROPERTIES LABELS world TIMEOUT 900)
endif()
