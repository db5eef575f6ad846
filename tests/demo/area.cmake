# These run the real programs. They are slow under the sanitizers, whose run the label `project` keeps them out of.
if(NOT TARGET voxphys-demo)
  return()
endif()
foreach(name IN ITEMS scenes window programs)
  add_test(NAME demo.${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/test_${name}.py -v)
  set_tests_properties(demo.${name} PROPERTIES LABELS "demo;project" TIMEOUT 900
    ENVIRONMENT VOXPHYS_PROGRAMS=$<TARGET_FILE_DIR:voxphys-demo>)
endforeach()
