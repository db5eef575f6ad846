target_compile_definitions(world.saved PRIVATE FIXTURES="${CMAKE_CURRENT_LIST_DIR}/data")
