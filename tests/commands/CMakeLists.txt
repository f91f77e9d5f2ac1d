ouro_library(sandbox SOURCES sandbox.cpp PUBLIC ouro_test_support ouro_formats)
target_compile_definitions(ouro_sandbox PRIVATE "OURO_PROGRAMS=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")
target_compile_options(ouro_sandbox PRIVATE -O0)

file(GLOB suites CONFIGURE_DEPENDS *_test.cpp)
ouro_test(commands SOURCES ${suites} LIBRARIES ouro_sandbox)
target_compile_definitions(test_commands PRIVATE "OURO_RELEASED=\"${CMAKE_CURRENT_SOURCE_DIR}/released\"")
add_dependencies(test_commands ouro)
