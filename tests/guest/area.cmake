find_program(VOXPHYS_GLSLANG glslangValidator)
target_compile_definitions(voxphys-test-guest PUBLIC _XOPEN_SOURCE=700 SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_definitions(guest.shaders PRIVATE VALIDATOR="${VOXPHYS_GLSLANG}")

find_program(VOXPHYS_XVFB_RUN xvfb-run)
if(TARGET voxphys-deferred AND VOXPHYS_XVFB_RUN)
  add_test(NAME guest.deferred COMMAND Python3::Interpreter ${CMAKE_CURRENT_LIST_DIR}/check_deferred.py
    ${VOXPHYS_XVFB_RUN} $<TARGET_FILE:voxphys-deferred>)
  add_custom_target(guest.deferred DEPENDS voxphys-deferred)
  set_tests_properties(guest.deferred PROPERTIES LABELS guest TIMEOUT 900)
else()
  message(STATUS "voxphys: the deferred example or xvfb-run (xvfb) is missing, so guest.deferred is skipped")
endif()
