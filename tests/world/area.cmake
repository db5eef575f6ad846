target_compile_definitions(world.saved PRIVATE FIXTURES="${CMAKE_CURRENT_LIST_DIR}/data")
target_compile_definitions(world.saved_debris PRIVATE FIXTURES="${CMAKE_CURRENT_LIST_DIR}/data")
