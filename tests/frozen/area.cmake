add_test(NAME frozen.complete COMMAND Python3::Interpreter ${CMAKE_CURRENT_LIST_DIR}/check_complete.py ${PROJECT_SOURCE_DIR})
set_tests_properties(frozen.complete PROPERTIES LABELS "frozen;project")
