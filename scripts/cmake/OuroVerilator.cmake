# Verilated models. They share one build of Verilator's run-time library.

ouro_find_package(verilator verilator HINTS $ENV{VERILATOR_ROOT})

add_library(ouro_verilated STATIC "${VERILATOR_ROOT}/include/verilated.cpp"
  "${VERILATOR_ROOT}/include/verilated_threads.cpp" "${VERILATOR_ROOT}/include/verilated_fst_c.cpp")
target_include_directories(ouro_verilated SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${VERILATOR_ROOT}/include>" "$<BUILD_INTERFACE:${VERILATOR_ROOT}/include/vltstd>")
target_link_libraries(ouro_verilated PUBLIC Threads::Threads PRIVATE ZLIB::ZLIB)
if(EXISTS "${VERILATOR_ROOT}/include/fstcpp") # Newer releases no longer bring their own LZ4.
  ouro_find(library OURO_LZ4 liblz4-dev lz4)
  target_link_libraries(ouro_verilated PRIVATE "${OURO_LZ4}")
  # Their FST writer would abort on a full disk, in a debugging check. Ouro checks the finished file itself.
  file(CONFIGURE OUTPUT fst_without_abort.h CONTENT [[
#include <fstcpp/fstcpp_assertion.h>
#undef FST_DCHECK_EQ
#define FST_DCHECK_EQ(a, b)
]])
  target_compile_options(ouro_verilated PRIVATE -include "${CMAKE_CURRENT_BINARY_DIR}/fst_without_abort.h")
endif()
target_compile_options(ouro_verilated PRIVATE -O1 -w)
set_target_properties(ouro_verilated PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

# ouro_model(CLASS TOP module SOURCES ... [OPTIMIZE -O1] [TRACE] [ONE_TRIGGER event] [ARGS verilator arguments]) makes
# the library CLASS, which holds the C++ class of that name.
# Verilator's own verilate() would split a path with a space, as of 5.052.
function(ouro_model class)
  cmake_parse_arguments(PARSE_ARGV 1 arg "TRACE" "TOP;OPTIMIZE;ONE_TRIGGER" "SOURCES;ARGS")
  if(arg_TRACE)
    list(APPEND arg_ARGS --trace-fst --trace-structs)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    list(APPEND arg_ARGS --compiler clang)
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${class}")
  # Verilator writes its sources' names into the model; relative ones keep it the same wherever it is built.
  set(relative_sources "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source)
    list(APPEND relative_sources "${source}")
  endforeach()

  if(arg_ONE_TRIGGER)
    set(check COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DEVENT=${arg_ONE_TRIGGER}"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckOneTrigger.cmake")
  endif()

  # One translation unit a model: it parses Verilator's headers once, and lets `eval` inline its helpers.
  # Only models whose ARGS ask for them check assertions, which newer Verilators do by default.
  add_custom_command(
    OUTPUT "${folder}.cpp" "${folder}/${class}.h"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${folder}"
    COMMAND "${CMAKE_COMMAND}" -E env "VERILATOR_ROOT=${VERILATOR_ROOT}" "${VERILATOR_BIN}" --cc --prefix ${class}
            --top ${arg_TOP} --Mdir "${folder}" --output-split 0 --no-assert ${arg_ARGS} ${relative_sources}
    ${check}
    COMMAND sh -c [[cat "$0"/*.cpp >"$0.cpp"]] "${folder}"
    DEPENDS "${VERILATOR_BIN}" ${arg_SOURCES}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Verilating ${class}"
    VERBATIM)
  add_library(${class} STATIC "${folder}.cpp")
  set_target_properties(${class} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${class} SYSTEM PUBLIC "$<BUILD_INTERFACE:${folder}>")
  target_compile_options(${class} PRIVATE ${arg_OPTIMIZE} -w "-fmacro-prefix-map=${CMAKE_CURRENT_BINARY_DIR}=.")
  target_link_libraries(${class} PUBLIC ouro_verilated)
endfunction()
