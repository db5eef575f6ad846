find_program(VOXPHYS_GLSLANG glslangValidator)
target_compile_definitions(voxphys-test-guest PUBLIC _XOPEN_SOURCE=700 SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_definitions(guest.shaders PRIVATE VALIDATOR="${VOXPHYS_GLSLANG}")
