# ouro_test(NAME [SOURCES ...] [LIBRARIES ...]) makes the Boost.Test program `test_NAME`, by default from every .cpp
# file of the folder, and registers it with CTest as NAME.
function(ouro_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  add_executable(test_${name} ${arg_SOURCES})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  target_link_libraries(test_${name} PRIVATE ouro_test_support ${arg_LIBRARIES})
  target_compile_definitions(test_${name} PRIVATE "OURO_TEST_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
  ouro_warnings(test_${name})
  # Optimizing Boost.Test's macros takes far longer than running them.
  # In a unity build GCC takes each test file for a header, and objects to fixtures in anonymous namespaces.
  target_compile_options(test_${name} PRIVATE -O0 $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()
