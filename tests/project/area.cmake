# Rules about the project itself: its symbols, headers, layers and manual.
function(voxphys_add_project_check name)
  add_test(NAME project.${name} COMMAND Python3::Interpreter ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_${name}.py ${ARGN})
  set_tests_properties(project.${name} PROPERTIES LABELS project)
endfunction()

voxphys_add_project_check(layers ${PROJECT_SOURCE_DIR})
voxphys_add_project_check(symbols ${PROJECT_SOURCE_DIR} ${CMAKE_NM} $<TARGET_FILE:voxphys>)
voxphys_add_project_check(headers ${PROJECT_SOURCE_DIR} ${CMAKE_C_COMPILER})
voxphys_add_project_check(manual ${PROJECT_SOURCE_DIR} ${CMAKE_C_COMPILER}
  $<TARGET_PROPERTY:voxphys-host,INTERFACE_INCLUDE_DIRECTORIES>)
