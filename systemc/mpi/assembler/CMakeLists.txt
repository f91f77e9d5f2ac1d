# Compilers that are given -B with this program's folder take it for the assembler.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ouro_assembler ${sources})
set_target_properties(ouro_assembler PROPERTIES OUTPUT_NAME as
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/ouro/counting")
target_include_directories(ouro_assembler PRIVATE "${PROJECT_SOURCE_DIR}/systemc")
target_link_libraries(ouro_assembler PRIVATE fmt::fmt)
ouro_warnings(ouro_assembler)
