# Settings and code generators that the project's targets share.

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(VOXPHYS_GLAD glad NO_CMAKE_FIND_ROOT_PATH)
if(VOXPHYS_GLAD)
  execute_process(COMMAND ${VOXPHYS_GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
endif()
# glad 1 has the same name, and other options.
if(NOT glad_help MATCHES "--merge")
  unset(VOXPHYS_GLAD CACHE)
  message(FATAL_ERROR "voxphys needs the glad 2 generator: install python3-glad 2, or run `pip install glad2`")
endif()

function(voxphys_configure_target target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    # This branch also serves clang-cl. MSVC does not contract floating-point operations unless it is asked to.
    target_compile_options(${target} PRIVATE /W3 /utf-8 /fp:precise
      "$<$<COMPILE_LANG_AND_ID:C,MSVC>:/experimental:c11atomics>"
      $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off> $<$<BOOL:${VOXPHYS_WERROR}>:/WX>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # Contraction is off so that the mover takes the same path under every compiler and processor.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
      "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
      -Wvla -Wcast-qual -Wformat=2 -Wundef -ffp-contract=off $<$<BOOL:${VOXPHYS_WERROR}>:-Werror>)
  endif()
  if(MINGW)
    # Its isfinite() and isnan() macros cause this warning for every double.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
  if(UNIX)
    target_link_libraries(${target} PRIVATE m)
  elseif(WIN32)
    target_compile_definitions(${target} PRIVATE WIN32_LEAN_AND_MEAN)
  endif()
endfunction()

# Generates a GL 4.3 loader into `folder`; further arguments go to glad's C generator. The target voxphys-glad-<name>
# generates it without building anything else.
function(voxphys_generate_glad name folder extensions)
  add_custom_command(OUTPUT ${folder}/src/gl.c ${folder}/include/glad/gl.h
    COMMAND ${VOXPHYS_GLAD} --quiet --reproducible --api gl:core=4.3 --extensions=${extensions} --out-path ${folder}
      c ${ARGN}
    COMMENT "Generating a GL loader" VERBATIM)
  add_custom_target(voxphys-glad-${name} DEPENDS ${folder}/src/gl.c)
  set_source_files_properties(${folder}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)
endfunction()

# Embeds every file under `folder` in `target`, as the NULL-ended array `symbol` of path and text pairs.
function(voxphys_embed_text target symbol folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/${symbol}.c)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_text.py)
  add_custom_command(OUTPUT ${output}
    COMMAND Python3::Interpreter ${script} ${symbol} ${folder} ${output}
    DEPENDS ${files} ${script} COMMENT "Embedding ${symbol}" VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
