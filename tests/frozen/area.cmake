add_test(NAME frozen.released
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_LIST_DIR}/check_released.py ${PROJECT_SOURCE_DIR}/include/voxphys)
set_tests_properties(frozen.released PROPERTIES LABELS "frozen;project")
target_compile_definitions(frozen.edits_0_1 PRIVATE FIXTURES="${CMAKE_CURRENT_LIST_DIR}/data")
target_compile_definitions(frozen.saves_0_2 PRIVATE FIXTURES="${CMAKE_CURRENT_LIST_DIR}/data")
