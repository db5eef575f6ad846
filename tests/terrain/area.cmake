target_compile_definitions(terrain.saves PRIVATE FIXTURES="${CMAKE_CURRENT_LIST_DIR}/data")
