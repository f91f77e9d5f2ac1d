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
endif()
target_compile_options(ouro_verilated PRIVATE -O1 -w)
set_target_properties(ouro_verilated PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

# ouro_model(CLASS TOP module SOURCES ... [OPTIMIZE -O1] [TRACE] [ARGS verilator arguments]) makes the library CLASS,
# which holds the C++ class of that name.
function(ouro_model class)
  cmake_parse_arguments(PARSE_ARGV 1 arg "TRACE" "TOP;OPTIMIZE" "SOURCES;ARGS")
  if(arg_TRACE)
    set(trace TRACE_FST TRACE_STRUCTS)
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${class}")
  # Verilator writes its sources' names into the model; relative ones keep it the same wherever it is built.
  set(relative_sources "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source)
    list(APPEND relative_sources "${source}")
  endforeach()
  add_library(${class} STATIC)
  verilate(${class} PREFIX ${class} TOP_MODULE ${arg_TOP} DIRECTORY "${folder}" SOURCES ${relative_sources} ${trace}
           VERILATOR_ARGS --output-split 0 ${arg_ARGS})

  # One translation unit a model: it parses Verilator's headers once, and lets `eval` inline its helpers.
  get_target_property(sources ${class} SOURCES)
  list(FILTER sources EXCLUDE REGEX "/verilated[a-z_]*\\.cpp$")
  set_target_properties(${class} PROPERTIES SOURCES "${sources}" UNITY_BUILD ON
                        INTERFACE_INCLUDE_DIRECTORIES "" EXPORT_COMPILE_COMMANDS OFF)
  foreach(source IN LISTS sources)
    set_property(SOURCE "${source}" PROPERTY COMPILE_FLAGS)
  endforeach()
  target_include_directories(${class} SYSTEM INTERFACE "$<BUILD_INTERFACE:${folder}>")
  target_compile_options(${class} PRIVATE ${arg_OPTIMIZE} -w "-fmacro-prefix-map=${folder}=.")
  target_link_libraries(${class} PUBLIC ouro_verilated)
endfunction()
